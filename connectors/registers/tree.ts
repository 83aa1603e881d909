import { type Node as JsonNode, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { Refusal } from '../../core/errors.ts';

/** A JSON or YAML value and where it stands. `flow` is for one in brackets, as all of JSON's are. */
export interface Tree {
  kind: 'map' | 'list' | 'scalar' | 'other';
  start: number;
  end: number;
  flow: boolean;
  /** A scalar's value. */
  value?: unknown;
  /** A map's have a `key`, and `start` there. */
  children: { key: string; start: number; node: Tree }[];
}

const DEEPEST = 20;

function checkDepth(depth: number): void {
  if (depth > DEEPEST) throw new Refusal('invalid', `The file is nested over ${DEEPEST} deep.`);
}

function fromJson({ type, offset, length, value, children = [] }: JsonNode, depth: number): Tree {
  checkDepth(depth);
  return {
    kind: type === 'object' ? 'map' : type === 'array' ? 'list' : 'scalar',
    ...{ start: offset, end: offset + length, flow: true, value },
    children: children.map((child) => {
      const [key, node = child] = type === 'object' ? (child.children ?? []) : [];
      return { key: key?.value ?? '', start: child.offset, node: fromJson(node, depth + 1) };
    }),
  };
}

export function jsonTree(text: string): Tree {
  // The parser recurses, so a run of brackets is refused before it.
  checkDepth(/(?:[[{]\s*){100}/.test(text) ? Infinity : 0);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (root && !fault) return fromJson(root, 0);
  const line = text.slice(0, fault?.offset).split('\n').length;
  throw new Refusal(
    'invalid',
    `Line ${line} is not valid JSON: ${fault ? printParseErrorCode(fault.error) : 'it is empty'}.`,
  );
}

function fromYaml(node: unknown, text: string, depth: number): Tree {
  checkDepth(depth);
  const [start = 0, stop = 0] = (isNode(node) && node.range) || [];
  const end = start + text.slice(start, stop).trimEnd().length;
  const leaf = { start, end, flow: false, children: [] };
  if (isScalar(node)) return { ...leaf, kind: 'scalar', value: node.value };
  if (!isMap(node) && !isSeq(node)) return { ...leaf, kind: 'other' };
  const children = isMap(node)
    ? node.items.map(({ key, value }) => ({
        key: String(key),
        start: fromYaml(key, text, depth).start,
        node: fromYaml(value, text, depth + 1),
      }))
    : node.items
        .map((item) => fromYaml(item, text, depth + 1))
        .map((item) => ({ key: '', start: item.start, node: item }));
  const flow = node.flow ?? false;
  return {
    kind: isMap(node) ? 'map' : 'list',
    start,
    end: flow ? end : (children.at(-1)?.node.end ?? end),
    flow,
    children,
  };
}

export function yamlTree(text: string): Tree {
  const { contents, errors } = parseDocument(text, { uniqueKeys: false, logLevel: 'error' });
  if (errors[0])
    throw new Refusal('invalid', `This is not valid YAML. ${errors[0].message.replace(/:\n[\s\S]*/, '.')}`);
  return fromYaml(contents, text, 0);
}
