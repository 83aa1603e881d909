import { parse } from 'yaml';
import { Refusal } from '../../core/errors.ts';
import { cell, MAX_ROWS, type Row } from '../../core/register.ts';
import { lineBreakOf, type RegisterDocument, type Splice } from './document.ts';
import { jsonTree, type Tree, yamlTree } from './tree.ts';

type Child = Tree['children'][number];

const MAX_COLUMNS = 500;

const isRecords = ({ kind, children }: Tree): boolean =>
  kind === 'list' && children.every(({ node }) => node.kind === 'map');

/** The longest list of records: the whole file, or one under its keys. */
function recordsIn(tree: Tree): Tree | undefined {
  if (isRecords(tree)) return tree;
  const lists = tree.kind === 'map' ? tree.children.flatMap(({ node }) => recordsIn(node) ?? []) : [];
  return lists.sort((a, b) => b.children.length - a.children.length)[0];
}

/** A record's values by column. Those of an inner map are named as `contact.phone`. */
const leavesOf = (map: Tree, prefix = ''): [string, Tree][] =>
  map.children.flatMap(({ key, node }): [string, Tree][] => {
    if (node.kind === 'map') return leavesOf(node, `${prefix}${key}.`);
    const isPlain = node.kind !== 'other' && node.children.every((item) => item.node.kind === 'scalar');
    return isPlain ? [[prefix + key, node]] : [];
  });

function documentOf(text: string, root: Tree, isJson: boolean): RegisterDocument {
  const list = recordsIn(root);
  if (!list) throw new Refusal('invalid', 'The file has no list of records, each with named fields.');
  if (list.children.length > MAX_ROWS)
    throw new Refusal('invalid', `It has over ${MAX_ROWS.toLocaleString('en')} rows.`);
  const items = list.children.map(({ node }) => node);
  const leaves = items.map((item) => new Map(leavesOf(item)));
  const samples = new Map(leaves.flatMap((one) => [...one]));
  if (samples.size > MAX_COLUMNS)
    throw new Refusal('invalid', `The records have over ${MAX_COLUMNS} different fields.`);
  const lineBreak = lineBreakOf(text);
  const space = !isJson || /"\s*:\s/.test(text) ? ' ' : '';
  const source = ({ start, end }: Pick<Tree, 'start' | 'end'>): string => text.slice(start, end);
  const lineStart = (at: number): number => text.lastIndexOf('\n', at - 1) + 1;
  const lineEnd = (at: number): number => at + (/^[^\r\n]*/.exec(text.slice(at, at + 2000))?.[0].length ?? 0);
  const indentAt = (at: number): string => lineBreak + text.slice(lineStart(at), at).replace(/\S/g, ' ');

  /** Numbers read as written, so that a phone number keeps its leading zero. */
  function textOf(node: Tree): string {
    if (node.kind === 'list') return node.children.map((item) => textOf(item.node)).join('|');
    return typeof node.value === 'string' ? node.value.trim() : node.value === null ? '' : source(node);
  }

  /** A value written in the type and the quotes of another. */
  function write(value: string, like?: Tree): string {
    if (like?.kind === 'list')
      return `[${(value ? value.split('|') : []).map((item) => JSON.stringify(item)).join(', ')}]`;
    const type = typeof like?.value;
    if (
      type === 'number'
        ? /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(value)
        : type === 'boolean' && /^(?:true|false)$/.test(value)
    )
      return value;
    const mark = like ? text[like.start] : '';
    if (mark === "'" && !/[\r\n]/.test(value)) return `'${value.replaceAll("'", "''")}'`;
    // Site builders still read YAML 1.1, in which a bare `no` is false.
    const isBare =
      /^[\p{L}\p{N}][\p{L}\p{N} ./@+()_'-]*$/u.test(value) &&
      parse(value, { version: '1.1' }) === value &&
      parse(value) === value;
    return isJson || mark === '"' || !isBare ? JSON.stringify(value) : value;
  }

  /** What stands between two children of a collection. */
  function gapIn({ flow, children, start }: Tree): string {
    const first = children[0]?.start ?? start;
    if (!flow) return indentAt(first);
    return text.slice(start, first).includes('\n') ? `,${indentAt(first)}` : `,${space}`;
  }

  function pair(column: string, value: string, like?: Tree): string {
    return `${write(column)}:${space}${write(value, like)}`;
  }

  function set(item: Tree, column: string, value: string): Splice {
    const node = new Map(leavesOf(item)).get(column);
    if (node) {
      const lead = text[node.start - 1] === ':' && !isJson ? ' ' : '';
      const isBlockList = node.kind === 'list' && !node.flow;
      const written =
        isBlockList && value
          ? value
              .split('|')
              .map((one) => `- ${write(one)}`)
              .join(indentAt(node.start))
          : write(value, node);
      return { start: node.start, end: node.end, text: lead + written + (text[node.end] === '#' ? ' ' : '') };
    }
    const inner = item.children.find(({ key, node }: Child) => node.kind === 'map' && column.startsWith(`${key}.`));
    if (inner) return set(inner.node, column.slice(inner.key.length + 1), value);
    if (column.includes('.'))
      throw new Refusal('invalid', `This entry has no place for ${column}. Add it in the file.`);
    const last = item.children.at(-1)?.node.end ?? item.start + 1;
    const at = item.flow ? last : lineEnd(last);
    return {
      start: at,
      end: at,
      text: (item.children.length > 0 ? gapIn(item) : '') + pair(column, value, samples.get(column)),
    };
  }

  /** A new map in the layout of `like`, whose keys are the columns that start with `prefix`. */
  function mapOf(row: Row, like: Tree | undefined, prefix = ''): string {
    const columns = Object.keys(row).filter((column) => column.startsWith(prefix));
    const keys = new Set(columns.map((column) => column.slice(prefix.length).replace(/\..*/, '')));
    const pairs = [...keys].flatMap((key) => {
      const [column, inner] = [prefix + key, like?.children.find((child) => child.key === key)?.node];
      if (Object.hasOwn(row, column))
        return cell(row, column) || inner ? [pair(key, cell(row, column), samples.get(column))] : [];
      const map = inner?.kind === 'map' ? inner : undefined;
      return [`${write(key)}:${map && !map.flow ? indentAt(map.start) : ' '}${mapOf(row, map, `${column}.`)}`];
    });
    const [first, last] = [like?.children[0], like?.children.at(-1)];
    if (!like || !first || !last) return `{ ${pairs.join(', ')} }`;
    const [open, close] = like.flow
      ? [text.slice(like.start, first.start), text.slice(last.node.end, like.end)]
      : ['', ''];
    return open + pairs.join(gapIn(like)) + close;
  }

  /** In a block list a row is its whole lines, from the dash on. */
  const spanOf = (item: Tree): Pick<Tree, 'start' | 'end'> =>
    list.flow ? item : { start: text.lastIndexOf('-', item.start - 1), end: lineEnd(item.end) };
  const spans = items.map(spanOf);
  const [firstSpan, lastSpan, lastItem] = [spans[0], spans.at(-1), items.at(-1)];
  const gap = list.flow ? gapIn(list) : indentAt(firstSpan?.start ?? 0);

  return {
    columns: [...samples.keys()],
    rows: leaves.map((one) => Object.fromEntries([...one].map(([column, node]) => [column, textOf(node)]))),
    sourceOf: (index) => source(spans[index] ?? list),
    render: (row) => (lastItem && lastSpan ? text.slice(lastSpan.start, lastItem.start) : '') + mapOf(row, lastItem),
    set: (index, values) => Object.entries(values).map(([column, value]) => set(items[index] ?? list, column, value)),
    remove(indices) {
      const lastKept = spans.findLastIndex((_, index) => !indices.has(index));
      if (lastKept < 0 && indices.size > 0)
        throw new Refusal('invalid', 'Radar does not remove the last entry, since the fields would go with it.');
      return spans.flatMap(({ start, end }, index) => {
        if (!indices.has(index)) return [];
        if (!list.flow) {
          const from = lineStart(start);
          return [
            from > 0
              ? { start: from - lineBreak.length, end, text: '' }
              : { start: 0, end: end + lineBreak.length, text: '' },
          ];
        }
        const span =
          index < lastKept
            ? { start, end: spans[index + 1]?.start ?? end }
            : { start: spans[index - 1]?.end ?? start, end };
        return [{ ...span, text: '' }];
      });
    },
    insert(index, sources) {
      const previous = spans[index - 1];
      const at = previous?.end ?? firstSpan?.start ?? list.start + 1;
      return {
        start: at,
        end: at,
        text: (previous ? gap : '') + sources.join(gap) + (!previous && firstSpan ? gap : ''),
      };
    },
  };
}

export const jsonDocument = (text: string): RegisterDocument => documentOf(text, jsonTree(text), true);

export const yamlDocument = (text: string): RegisterDocument => documentOf(text, yamlTree(text), false);
