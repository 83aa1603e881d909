import { z } from 'zod';
import { outgoingMailSchema } from './action.ts';
import { instantSchema } from './time/instant.ts';

/** The name of the specialist that the server asks for briefings. */
export const BRIEFER = 'briefing';

const daily = z.strictObject({ kind: z.literal('daily') });
/** Without `entryId`, for the next meeting. */
const meeting = z.strictObject({ kind: z.literal('meeting'), entryId: z.string().max(2000).optional() });
const status = z.strictObject({
  kind: z.literal('status'),
  days: z.int().min(1).max(366).default(7),
  topic: z.string().trim().max(200).optional(),
});
const thread = z.strictObject({ kind: z.literal('thread'), mailId: z.string() });

/** Which briefing is wanted. */
export const wishSchema = z.discriminatedUnion('kind', [daily, meeting, status, thread]);
export type Wish = z.infer<typeof wishSchema>;
export type WishOf<Kind extends Wish['kind']> = Extract<Wish, { kind: Kind }>;

/** A catch-up is made of a mail's own sentences, which Radar does not keep for long, so it is never stored. */
export const keptWishSchema = z.discriminatedUnion('kind', [daily, meeting, status]);

export const lineSchema = z.object({
  id: z.string(),
  text: z.string(),
  /** Radar's words, where the user has put their own in `text`. */
  original: z.string().optional(),
  /** Who, when and how it stands. */
  note: z.string(),
  /** What it rests on. `label` cites it for a reader who cannot follow a link. */
  source: z.object({
    kind: z.enum(['task', 'mail', 'entry', 'question', 'closed-tasks']),
    id: z.string(),
    label: z.string().optional(),
  }),
  /** The task that it speaks of. If that is dismissed, the line goes. */
  taskId: z.string().optional(),
  /** Neighbours with the same `group` are shown under it. */
  group: z.string().optional(),
  late: z.boolean().optional(),
  /** It is mailed to nobody but the user. */
  private: z.boolean().optional(),
  leftOut: z.enum(['cut', 'learned', 'private', 'unconfirmed', 'room']).optional(),
  /** Radar had left it out, and the user put it back. */
  restored: z.boolean().optional(),
  /** Where Radar put it in its section, and what it is like: the user's edits are learned from these. */
  place: z.int().default(0),
  traits: z.array(z.string()).default([]),
});
export type Line = z.infer<typeof lineSchema>;

const sectionSchema = z.object({ id: z.string(), title: z.string(), lines: z.array(lineSchema) });
export type Section = z.infer<typeof sectionSchema>;

export const briefingSchema = z.object({
  id: z.string(),
  kind: z.enum(['daily', 'meeting', 'status', 'thread']),
  at: instantSchema,
  /** The time that it speaks of, which for an export is that of its newest mail. */
  asOf: instantSchema,
  title: z.string(),
  /** What it covers. */
  about: z.string(),
  /** What could not be checked, or that there is nothing to say. */
  remarks: z.array(z.string()),
  sections: z.array(sectionSchema),
  /** Whom it is offered to be mailed to. */
  readers: z.array(z.string()),
  /** It came by itself, at the set time. */
  scheduled: z.boolean().optional(),
  /** What became of the last mail of it. */
  delivery: z.string().optional(),
});
export type Briefing = z.infer<typeof briefingSchema>;

export const LONGEST_LINE = 500;

/** One change to one line. It moves to just before the line `before`, or with null to the end of its section. */
export const editSchema = z.strictObject({
  line: z.string(),
  keep: z.boolean().optional(),
  text: z.string().trim().min(1).max(LONGEST_LINE).optional(),
  before: z.string().nullable().optional(),
});
export type Edit = z.infer<typeof editSchema>;

export const recipientsSchema = outgoingMailSchema.shape.to.max(100);

export const briefingRequestSchema = z.discriminatedUnion('do', [
  z.object({ do: z.literal('make'), id: z.string(), wish: wishSchema }),
  z.object({ do: z.literal('edit'), id: z.string(), edit: editSchema }),
  z.object({ do: z.literal('send'), id: z.string(), to: recipientsSchema }),
]);
export type BriefingRequest = z.infer<typeof briefingRequestSchema>;

export const shownIn = ({ lines }: Section): Line[] => lines.filter(({ leftOut }) => !leftOut);

export const linesOf = ({ sections }: Pick<Briefing, 'sections'>): Line[] => sections.flatMap(({ lines }) => lines);

/** Sections that lose all their lines go too. */
export const withLines = (briefing: Briefing, stays: (line: Line) => boolean): Briefing => ({
  ...briefing,
  sections: briefing.sections
    .map((section) => ({ ...section, lines: section.lines.filter(stays) }))
    .filter(({ lines }) => lines.length > 0),
});

/** Lines in their order, with neighbours of one group together. A line that stands alone has no `group`. */
export function runsOf(lines: Line[]): { group?: string; lines: [Line, ...Line[]] }[] {
  const runs: [Line, ...Line[]][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && line.group && run[0].group === line.group) run.push(line);
    else runs.push([line]);
  }
  return runs.map((run) => ({ group: run.length > 1 ? run[0].group : undefined, lines: run }));
}

/** A line's note and citation. A citation that repeats the line or its group's heading is spared. */
export function smallPrintOf({ text, note, source: { label } }: Line, group?: string): string {
  const isSaid = !label || label === group || text.includes(`“${label}”`) || text.endsWith(`(${label})`);
  return [note, !isSaid && `“${label}”`].filter(Boolean).join(' · ');
}

export function overflowOf({ lines }: Section): string | undefined {
  const count = lines.filter(({ leftOut }) => leftOut === 'room').length;
  return count > 0 ? `and ${count} more` : undefined;
}

function sectionInWords(section: Section): string[] {
  const rows = runsOf(shownIn(section)).flatMap(({ group, lines }) => {
    const indent = group ? '  ' : '';
    const worded = lines.flatMap((line) => {
      const smallPrint = smallPrintOf(line, group);
      return [`${indent}- ${line.text}`, ...(smallPrint ? [`${indent}  ${smallPrint}`] : [])];
    });
    return group ? [`- ${group}:`, ...worded] : worded;
  });
  return rows.length > 0 ? [[section.title, ...rows, overflowOf(section) ?? []].flat().join('\n')] : [];
}

/** As plain text, less the lines that are left out. */
export const briefingInWords = ({ title, about, remarks, sections }: Briefing): string =>
  [`${title}\n${about}`, ...remarks, ...sections.flatMap(sectionInWords)].join('\n\n');

const commissionedLine = lineSchema.pick({ id: true, text: true, note: true, source: true }).extend({
  /** Whom it is about, by address. */
  person: z.string().optional(),
});

/** The contents of a `briefing` task: what another specialist has to report. Without them it is a status briefing. */
export const commissionSchema = z.object({
  report: briefingSchema
    .pick({ title: true, about: true, readers: true })
    .extend({
      sections: z.array(sectionSchema.extend({ essential: z.boolean().optional(), lines: z.array(commissionedLine) })),
    })
    .optional(),
});
export type Commission = z.infer<typeof commissionSchema>;
