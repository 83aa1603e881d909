/** CSS declarations by property, in lower case. */
export type Style = Record<string, string>;

export interface Element {
  name: string;
  attributes: Record<string, string>;
}

/** What an element hands down to the text inside it. */
export interface Look {
  /** Nothing inside can be seen, whatever it declares. */
  removed: boolean;
  invisible: boolean;
  tiny: boolean;
  colour: Colour | undefined;
  /** Unknown over a picture. */
  background: Colour | undefined;
}
type Colour = readonly number[];

const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];
export const PLAIN_LOOK: Look = { removed: false, invisible: false, tiny: false, colour: BLACK, background: WHITE };

const NAMED_COLOURS = new Map(
  Object.entries({
    white: WHITE,
    snow: WHITE,
    ivory: WHITE,
    ghostwhite: WHITE,
    whitesmoke: WHITE,
    window: WHITE,
    black: BLACK,
    windowtext: BLACK,
  }),
);
const PIXELS_PER = new Map(Object.entries({ pt: 1.33, em: 16, rem: 16, '%': 0.16, in: 96, cm: 38, mm: 3.8 }));
const SMALLEST_LEGIBLE_PIXELS = 3;
const LEAST_CONTRAST = 16;
const OFF_SCREEN_PIXELS = -500;
const KEPT =
  /^(?:display|visibility|opacity|mso-hide|font|color|background|(?:max-)?(?:height|width)|overflow|left|top|text-indent|margin-(?:left|top)|clip|transform|white-space)/;
/** Bounds the work for each element, whatever a style sheet holds. */
const MOST_PROPERTIES = 40;

function parseStyle(css: string): Style {
  const style: Style = {};
  for (const declaration of withoutComments(css.toLowerCase()).split(';')) {
    const colon = declaration.indexOf(':');
    const property = declaration.slice(0, Math.max(colon, 0)).trim();
    if (KEPT.test(property) && (property in style || Object.keys(style).length < MOST_PROPERTIES))
      style[property] = declaration
        .slice(colon + 1, colon + 100)
        .replace(/! ?important/, '')
        .trim();
  }
  return style;
}

const withoutComments = (css: string): string => css.replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, '');

/** The rules of all style blocks by their last simple selector. Those under `@media` hold only for some screens. */
export function styleSheet(html: string): Map<string, Style> {
  const sheet = new Map<string, Style>();
  for (const [, block = ''] of html.matchAll(/<style\b[^<>]*>([\s\S]*?)(?:<\/style|$)/gi)) {
    const open: string[] = [];
    let conditions = 0;
    const isCondition = (head: string): boolean =>
      head.startsWith('@') && !/^@media (?:only )?(?:screen|all)$/.test(head);
    for (const [, text = '', brace] of withoutComments(block).matchAll(/([^{}]*)([{}]|$)/g)) {
      const head =
        brace === '{'
          ? text
              .slice(text.lastIndexOf(';') + 1)
              .trim()
              .toLowerCase()
          : (open.pop() ?? '');
      if (brace === '{') open.push(head);
      if (isCondition(head)) conditions += brace === '{' ? 1 : -1;
      if (brace !== '}' || conditions > 0) continue;
      const style = parseStyle(text);
      for (const selector of head.split(',').map((one) => one.trim())) {
        const key = selector.split(/[\s>]/).at(-1) ?? '';
        // "div p" says nothing about every p.
        if (key === selector || /[.#]/.test(key))
          sheet.set(key, Object.fromEntries(Object.entries({ ...sheet.get(key), ...style }).slice(-MOST_PROPERTIES)));
      }
    }
  }
  return sheet;
}

export function styleOf({ name, attributes }: Element, sheet: ReadonlyMap<string, Style>): Style {
  const style: Style = {};
  const colour = attributes.color ?? attributes.text;
  if (colour) style.color = colour.toLowerCase();
  if (attributes.bgcolor) style.background = attributes.bgcolor.toLowerCase();
  if (attributes.background) style.background = 'url(';
  if (sheet.size > 0) {
    const marks =
      attributes.class
        ?.toLowerCase()
        .split(/\s+/)
        .map((one) => `.${one}`) ?? [];
    if (attributes.id) marks.push(`#${attributes.id.toLowerCase()}`);
    for (const key of [name, ...marks.flatMap((mark) => [mark, name + mark])]) Object.assign(style, sheet.get(key));
  }
  return attributes.style ? Object.assign(style, parseStyle(attributes.style)) : style;
}

function pixels(value: string | undefined): number {
  const [, number, unit = ''] = /^(-?[\d.]+) ?([a-z%]*)/.exec(value ?? '') ?? [];
  return Number(number) * (PIXELS_PER.get(unit) ?? 1);
}

function parseColour(value: string): Colour | undefined {
  const hex = /(?:#|^)([\da-f]{6}|[\da-f]{3})\b/.exec(value)?.[1];
  if (hex)
    return (hex.length === 3 ? hex.replace(/./g, '$&$&') : hex).match(/../g)?.map((pair) => Number.parseInt(pair, 16));
  const channels = /rgba?\(([^)]*)/
    .exec(value)?.[1]
    ?.match(/[\d.]+%?/g)
    ?.slice(0, 3);
  if (channels) return channels.map((one) => Number.parseFloat(one) * (one.endsWith('%') ? 2.55 : 1));
  return /^hsla?\([^)]*[ ,]100%\)/.test(value) ? WHITE : NAMED_COLOURS.get(value);
}

const isClear = (value: string): boolean =>
  /^(?:transparent|none)$|^(?:rgb|hsl)a\((?:[^,]*,){3} ?0(?:\.0\d*)?\)|^#[\da-f]{6}00$/.test(value);
const isInherited = (value: string): boolean => /^(?:inherit|initial|unset|currentcolor|)$/.test(value);

function isRemoved(style: Style): boolean {
  const isClipped = [style.overflow, style['overflow-y'], style['overflow-x']].includes('hidden');
  return (
    style.display === 'none' ||
    style['mso-hide'] === 'all' ||
    Number.parseFloat(style.opacity ?? '') < 0.05 ||
    (isClipped && ['height', 'max-height', 'width', 'max-width'].some((size) => pixels(style[size]) <= 1)) ||
    ['left', 'top', 'text-indent', 'margin-left', 'margin-top'].some(
      (side) => pixels(style[side]) < OFF_SCREEN_PIXELS,
    ) ||
    /^rect\((?:[01](?:px)?[ ,]*){4}\)/.test(style.clip ?? '') ||
    style.transform === 'scale(0)'
  );
}

export function lookOf(style: Style, parent: Look): Look {
  if (parent.removed || Object.keys(style).length === 0) return parent;
  const size = style['font-size'] ?? /(?:^| )(0|[\d.]+(?:p[xt]|r?em|%))(?:[ /]|$)/.exec(style.font ?? '')?.[1];
  const isRelative = /\d(?:em|%)$/.test(size ?? '');
  const { color = '' } = style;
  const background = style['background-image']?.includes('(')
    ? 'url('
    : (style['background-color'] ?? style.background ?? '');
  const behind =
    isClear(background) || isInherited(background)
      ? parent.background
      : parseColour(background.includes('url(') ? '' : background);
  return {
    removed: isRemoved(style),
    invisible: isClear(color) || (style.visibility ? style.visibility !== 'visible' : parent.invisible),
    tiny: size === undefined ? parent.tiny : pixels(size) < SMALLEST_LEGIBLE_PIXELS || (isRelative && parent.tiny),
    colour: isInherited(color) ? parent.colour : parseColour(color),
    background: behind,
  };
}

export function canBeSeen({ removed, invisible, tiny, colour, background }: Look): boolean {
  const blendsIn =
    background && colour?.every((channel, at) => Math.abs(channel - (background[at] ?? 0)) < LEAST_CONTRAST);
  return !(removed || invisible || tiny || blendsIn);
}
