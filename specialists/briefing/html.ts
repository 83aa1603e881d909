import {
  type Briefing,
  type Line,
  overflowOf,
  runsOf,
  type Section,
  shownIn,
  smallPrintOf,
} from '../../core/briefing.ts';

// Outlook for Windows lays mail out with Word, which heeds margins on paragraphs and list items, and sizes in points.
// Body text has no colour of its own, so that a dark theme can set one.

const FONT = "font-family:Aptos,'Segoe UI',Calibri,Arial,sans-serif";
const QUIET = 'color:#616161';
const LATE = 'color:#b10e1c';

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const tag = (name: string, style: string, html: string): string => `<${name} style="${style}">${html}</${name}>`;

const list = (items: string[], above: string): string =>
  tag('ul', `margin-top:${above};margin-bottom:0`, items.join('\n'));

const item = (html: string): string => tag('li', `${FONT};font-size:11pt;margin-bottom:6pt`, html);

function lineInHtml(line: Line, group?: string): string {
  const smallPrint = escaped(smallPrintOf(line, group));
  const note = smallPrint && `<br>${tag('span', `font-size:9.5pt;${line.late ? LATE : QUIET}`, smallPrint)}`;
  return item(`${escaped(line.text)}${note}`);
}

const aside = (text: string): string => tag('p', `${FONT};font-size:10pt;margin:0 0 6pt;${QUIET}`, escaped(text));

function sectionInHtml(section: Section): string[] {
  const items = runsOf(shownIn(section)).flatMap(({ group, lines }) => {
    const members = lines.map((line) => lineInHtml(line, group));
    return group ? [item(`<b>${escaped(group)}</b>${list(members, '4pt')}`)] : members;
  });
  if (items.length === 0) return [];
  const overflow = overflowOf(section);
  const heading = tag('h2', `${FONT};font-size:12pt;margin:14pt 0 6pt;color:#0f6cbd`, escaped(section.title));
  return [heading, list(items, '0'), ...(overflow ? [aside(overflow)] : [])];
}

export function briefingInHtml({ title, about, remarks, sections }: Briefing): string {
  const parts = [
    tag('h1', `${FONT};font-size:16pt;margin:0 0 2pt`, escaped(title)),
    ...[about, ...remarks].map(aside),
    ...sections.flatMap(sectionInHtml),
  ];
  return tag('div', 'max-width:640px', parts.join('\n'));
}
