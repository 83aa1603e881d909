import { Tokenizer } from 'htmlparser2';
import type { Element } from './styles.ts';

export interface HtmlVisitor {
  open(element: Element): void;
  /** Closes the innermost open element. */
  close(): void;
  text(text: string): void;
}

const VOID = new Set(['area', 'base', 'br', 'col', 'embed', 'hr', 'img', 'input', 'link', 'meta', 'source', 'wbr']);
/** Opening one of these ends the listed ones, where mail leaves out their end tags. */
const ENDS = new Map([
  ...['p', 'div', 'table', 'ul', 'ol', 'blockquote', 'hr'].map((name): [string, string[]] => [name, ['p', 'head']]),
  ['body', ['head']],
  ['li', ['li', 'p']],
  ['td', ['td', 'th', 'p']],
  ['tr', ['tr', 'td', 'th', 'p']],
]);

/** Visits well-nested elements in linear time. The library's own parser is quadratic in the depth of nesting. */
export function walkHtml(html: string, visitor: HtmlVisitor): void {
  const stack: string[] = [];
  const openCount = new Map<string, number>();
  let element: Element = { name: '', attributes: {} };
  let attribute = { name: '', value: '' };
  const nameAt = (from: number, to: number): string => html.slice(from, to).toLowerCase();
  const ignore = (): void => {};

  function closeInnermost(): string {
    const name = stack.pop() ?? '';
    openCount.set(name, (openCount.get(name) ?? 1) - 1);
    visitor.close();
    return name;
  }

  function open(): void {
    const { name } = element;
    while (ENDS.get(name)?.includes(stack.at(-1) ?? '')) closeInnermost();
    stack.push(name);
    openCount.set(name, (openCount.get(name) ?? 0) + 1);
    visitor.open(element);
    if (VOID.has(name)) closeInnermost();
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      onopentagname(from, to) {
        element = { name: nameAt(from, to), attributes: {} };
      },
      onattribname(from, to) {
        attribute = { name: nameAt(from, to), value: '' };
      },
      onattribdata(from, to) {
        attribute.value += html.slice(from, to);
      },
      onattribentity(code) {
        attribute.value += String.fromCodePoint(code);
      },
      onattribend() {
        element.attributes[attribute.name] ??= attribute.value;
      },
      onopentagend: open,
      onselfclosingtag: open,
      onclosetag(from, to) {
        const name = nameAt(from, to);
        while (openCount.get(name) && closeInnermost() !== name);
      },
      ontext: (from, to) => visitor.text(html.slice(from, to)),
      ontextentity: (code) => visitor.text(String.fromCodePoint(code)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}
