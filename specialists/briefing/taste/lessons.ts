import { z } from 'zod';
import type { Briefing } from '../../../core/briefing.ts';
import { chance } from '../../../core/chance.ts';
import type { Effect, SpecialistContext } from '../../../core/specialist.ts';
import { type Evidence, evidenceIn, evidenceSchema, noTaste, type Taste, tasteFrom } from './model.ts';
import { traitInWords } from './traits.ts';

// Briefings are arranged by the facts alone, so what the user reads under Knowledge is all that counts.

const ASPECTS = ['keep', 'lead'] as const;
/** Older briefings stop counting, so a taste can change. */
const MOST_BRIEFINGS = 12;

/** A fact's name goes in the log, which holds no words from mail, so lessons are numbered. */
const lesson = z.object({ aspect: z.enum(ASPECTS), trait: z.string(), number: z.int() });
type Lesson = z.infer<typeof lesson>;

const notebookSchema = z
  .object({
    evidence: z.array(evidenceSchema.extend({ id: z.string() })),
    lessons: z.array(lesson),
    numbered: z.int(),
  })
  .catch({ evidence: [], lessons: [], numbered: 0 });

const valueSchema = z.object({ weight: z.number() });

type Kind = Briefing['kind'];

const propertyOf = (kind: Kind, { number }: Lesson): string => `${kind}-briefing-${number}`;

/** Those that the user has removed have no weight. */
async function weighed(
  kind: Kind,
  lessons: Lesson[],
  { knowledge, me }: SpecialistContext,
): Promise<(Lesson & { weight?: number })[]> {
  const weightOf = async (one: Lesson): Promise<number | undefined> =>
    valueSchema.safeParse(await knowledge.value(me.email, propertyOf(kind, one))).data?.weight;
  return Promise.all(lessons.map(async (one) => ({ ...one, weight: await weightOf(one) })));
}

export async function tasteFor(kind: Kind, context: SpecialistContext): Promise<Taste> {
  const taste = noTaste();
  if (!context.settings.learning) return taste;
  const { lessons } = notebookSchema.parse(await context.recall(kind));
  for (const { aspect, trait, weight = 0 } of await weighed(kind, lessons, context)) taste[aspect].set(trait, weight);
  return taste;
}

/** The evidence for a removed lesson goes with it, or the next edit would bring it back. */
function without<Some extends Evidence>(evidence: Some, { aspect, trait }: Lesson): Some {
  const isUnrelated = (one: Evidence['keep'][number]): boolean => ![...one.for, ...one.against].includes(trait);
  return { ...evidence, [aspect]: evidence[aspect].filter(isUnrelated) };
}

function inWords(kind: Kind, { aspect, trait }: Lesson, weight: number): string {
  const lines = `lines ${traitInWords(trait)}`;
  const habit =
    aspect === 'keep' ? `${weight > 0 ? 'keep' : 'cut'} ${lines}` : `move ${weight > 0 ? 'up' : 'down'} ${lines}`;
  return `In ${kind} briefings you tend to ${habit}`;
}

/** Learns from a briefing as it now stands, in place of what its earlier state taught. */
export async function learnFrom(briefing: Briefing, context: SpecialistContext): Promise<Effect[]> {
  if (!context.settings.learning) return [];
  const { id, kind } = briefing;
  const notebook = notebookSchema.parse(await context.recall(kind));
  const removed = (await weighed(kind, notebook.lessons, context)).filter(({ weight }) => weight === undefined);
  const earlier = notebook.evidence.filter((one) => one.id !== id).map((one) => removed.reduce(without, one));
  const evidence = [...earlier, { id, ...evidenceIn(briefing) }].slice(-MOST_BRIEFINGS);
  const taste = tasteFrom(evidence);

  let { numbered } = notebook;
  const lessons = ASPECTS.flatMap((aspect) =>
    [...taste[aspect].keys()].map(
      (trait) =>
        notebook.lessons.find((one) => one.aspect === aspect && one.trait === trait) ?? {
          aspect,
          trait,
          number: ++numbered,
        },
    ),
  );
  const facts = [...new Set([...notebook.lessons, ...lessons])].map((one): Effect => {
    const weight = taste[one.aspect].get(one.trait);
    const fact = { about: context.me.email, property: propertyOf(kind, one) };
    if (weight === undefined) return { kind: 'learn', fact: { ...fact, value: null, confidence: 0 } };
    const confidence = chance(Math.abs(weight));
    return { kind: 'learn', fact: { ...fact, value: { weight }, words: inWords(kind, one, weight), confidence } };
  });
  return [...facts, { kind: 'remember', key: kind, value: { evidence, lessons, numbered } }];
}
