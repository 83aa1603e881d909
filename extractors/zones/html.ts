import { walkHtml } from './html-walk.ts';
import { canBeSeen, type Element, type Look, lookOf, PLAIN_LOOK, styleOf, styleSheet } from './styles.ts';

interface Frame {
  name: string;
  look: Look;
  quoted: boolean;
  preformatted: boolean;
  /** Line ends around the element: 1 starts a new line, 2 a new paragraph. */
  breaks: number;
}

const NO_TEXT = new Set(['style', 'script', 'title', 'template', 'xml', 'select', 'svg', 'noembed', 'noframes']);
const PARAGRAPHS = new Set(['p', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'blockquote', 'table', 'pre', 'hr']);
const BLOCKS = new Set([
  'div',
  'li',
  'ul',
  'ol',
  'tr',
  'dt',
  'dd',
  'center',
  'section',
  'article',
  'header',
  'footer',
  'address',
]);
const QUOTATION = /quot(?:e|ed)\b|\bcite\b/i;
const RULE = '_'.repeat(32);

/** Gmail's indent button makes a blockquote too, and that holds the author's own words. */
function isQuotation({ name, attributes }: Element): boolean {
  if (name !== 'blockquote') return /\byahoo_quoted\b/.test(attributes.class ?? '');
  return (
    QUOTATION.test(`${attributes.type} ${attributes.class}`) ||
    !/border: ?none(?!;\s*border-left)|^margin-top:5/i.test(attributes.style ?? '')
  );
}

function breaksAround({ name, attributes }: Element): number {
  // Outlook makes a p without margins of every line.
  if (name === 'p' && (/Mso/.test(attributes.class ?? '') || /margin(?:-bottom)?: ?0/.test(attributes.style ?? '')))
    return 1;
  if (PARAGRAPHS.has(name)) return 2;
  return BLOCKS.has(name) ? 1 : 0;
}

/** What a reader sees, as plain text with ">" before quotations. Undefined when the HTML holds no text, seen or hidden. */
export function visibleText(html: string): string | undefined {
  const sheet = styleSheet(html);
  const root: Frame = { name: '', look: PLAIN_LOOK, quoted: false, preformatted: false, breaks: 0 };
  const frames: Frame[] = [];
  const rows: string[] = [];
  const top = (): Frame => frames.at(-1) ?? root;
  let row = '';
  let bullet = '';
  let hasText = false;

  function endRow(): void {
    rows.push(row);
    row = '';
  }

  function separate(breaks: number): void {
    if (breaks > 0 && row !== '') endRow();
    if (breaks > 1 && rows.at(-1) !== '') endRow();
  }

  function write(text: string): void {
    if (row !== '') row += text;
    else if (/[^ \t]/.test(text)) {
      row = `${top().quoted ? '> ' : ''}${bullet}${text.trimStart() || ' '}`;
      bullet = '';
    }
  }

  walkHtml(html, {
    open(element) {
      const { name, attributes } = element;
      const parent = top();
      const style = styleOf(element, sheet);
      const look =
        NO_TEXT.has(name) || 'hidden' in attributes ? { ...parent.look, removed: true } : lookOf(style, parent.look);
      const breaks = look.removed ? 0 : breaksAround(element);
      separate(breaks);
      const preformatted = parent.preformatted || name === 'pre' || /^pre/.test(style['white-space'] ?? '');
      frames.push({ name, look, breaks, preformatted, quoted: parent.quoted || isQuotation(element) });
      if (look.removed) return;
      if (name === 'br') endRow();
      if (name === 'hr') write(RULE);
      if (name === 'li') bullet = '- ';
      if (name === 'td' || name === 'th') write('\t');
    },
    close() {
      const frame = frames.pop();
      if (frame?.name === 'li') bullet = '';
      separate(frame?.breaks ?? 0);
    },
    text(text) {
      const { name, look, preformatted } = top();
      hasText ||= !NO_TEXT.has(name) && /\S/.test(text);
      if (!canBeSeen(look)) {
        if (!look.removed) write(' ');
        return;
      }
      for (const [at, piece] of (preformatted ? text.split(/\r?\n/) : [text.replace(/[ \t\r\n]+/g, ' ')]).entries()) {
        if (at > 0) endRow();
        write(piece);
      }
    },
  });
  endRow();
  return hasText ? rows.join('\n') : undefined;
}
