const ISO_8859 = 28_590;

const NAMED: Record<number, string> = {
  10000: 'macintosh',
  20866: 'koi8-r',
  21866: 'koi8-u',
  51932: 'euc-jp',
  51949: 'euc-kr',
  54936: 'gb18030',
  65001: 'utf-8',
};

/** The charset that a Windows code page number stands for. */
export function charsetOf(codePage: number | undefined): string | undefined {
  if (codePage === undefined) return undefined;
  if (codePage > ISO_8859 && codePage <= ISO_8859 + 16) return `iso-8859-${codePage - ISO_8859}`;
  return NAMED[codePage] ?? `cp${codePage}`;
}

/** Each ANSI code page, with the Internet code pages, Windows languages and RTF font charsets that go with it. */
const ANSI = [
  { page: 874, internet: [], languages: [0x1e], font: 222 },
  { page: 932, internet: [50220, 50221, 50222, 51932], languages: [0x11], font: 128 },
  { page: 950, internet: [], languages: [0x404, 0xc04, 0x1404], font: 136 },
  { page: 936, internet: [52936, 54936], languages: [0x04], font: 134 },
  { page: 949, internet: [50225, 51949], languages: [0x12], font: 129 },
  { page: 1250, internet: [28592], languages: [0x05, 0x0e, 0x15, 0x18, 0x1b, 0x24, 0x41a], font: 238 },
  { page: 1251, internet: [20866, 21866, 28595], languages: [0x02, 0x19, 0x22, 0x23], font: 204 },
  { page: 1252, internet: [28591, 28605], languages: [], font: 0 },
  { page: 1253, internet: [28597], languages: [0x08], font: 161 },
  { page: 1254, internet: [28599], languages: [0x1f], font: 162 },
  { page: 1255, internet: [28598, 38598], languages: [0x0d], font: 177 },
  { page: 1256, internet: [28596], languages: [0x01, 0x29], font: 178 },
  { page: 1257, internet: [28594, 28603], languages: [0x25, 0x26, 0x27], font: 186 },
  { page: 1258, internet: [], languages: [0x2a], font: 163 },
];

/** The code page of a non-Unicode .msg that does not state its own. */
export function ansiCodePage(internetPage = 0, locale = 0): number | undefined {
  const speaks = (language: number): boolean => language === locale || language === (locale & 0x3ff);
  const byPage = ANSI.find(({ page, internet }) => [page, ...internet].includes(internetPage));
  return (byPage ?? ANSI.find(({ languages }) => languages.some(speaks)))?.page;
}

export const fontCodePage = (charset: number): number | undefined => ANSI.find(({ font }) => font === charset)?.page;
