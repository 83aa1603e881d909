import type { Message } from './message.ts';
import type { Act, BodyPart, Category, Reading, ReadingContext } from './reading.ts';
import type { Proposal } from './task.ts';
import type { TimeMention } from './time/mention.ts';

/** Where an annotation stands: characters `from` up to `to` of one sentence's text. */
export interface TextSpan {
  sentence: number;
  from: number;
  to: number;
}

/** The kinds of annotation on the blackboard. */
export interface Annotations {
  part: BodyPart;
  category: { category: Category; confidence: number };
  /** A reason to read no further or, with `analysed`, a note that only a part was read. */
  verdict: { status: Reading['status']; reason: string };
  /** The author's new words in order, with hard wraps undone. `paragraph` counts from 0. */
  sentence: { text: string; paragraph: number; listItem: boolean };
  act: { sentence: number; act: Act; confidence: number };
  time: TimeMention & { span: TextSpan };
  /** Someone whom the text names. `email` is there when the headers or known people settle who. */
  person: { span: TextSpan; name: string; email?: string; confidence: number };
  /** Whom a sentence speaks to. `confidence` is the chance that the user is meant (in own mail: that it is meant for `emails`). */
  addressee: { sentence: number; emails: string[]; confidence: number };
  proposal: Proposal;
}
export type AnnotationKind = keyof Annotations;

export type Annotation<Kind extends AnnotationKind> = Annotations[Kind] & { maker: string };

/** What one extractor sees: the message, its context and the kinds that it asked for. */
export type Board<Needs extends AnnotationKind> = { message: Message; context: ReadingContext } & {
  [Kind in Needs]: readonly Annotation<Kind>[];
};

export type Findings<Gives extends AnnotationKind> = { [Kind in Gives]?: Annotations[Kind][] };

/**
 * A categorizer or extractor. It runs once every giver of what it needs has run, and never calls another.
 *
 *     export const shouting = defineExtractor({
 *       name: 'shouting',
 *       needs: ['part'],
 *       gives: ['verdict'],
 *       read: ({ part }) => (/[a-z]/.test(ownWords(part)) ? {} : { verdict: [{ status: 'skipped', reason: 'All capitals' }] }),
 *     });
 */
export interface Extractor<
  Needs extends AnnotationKind = AnnotationKind,
  Gives extends AnnotationKind = AnnotationKind,
> {
  name: string;
  needs: readonly Needs[];
  gives: readonly Gives[];
  read(board: Board<Needs>): Findings<Gives> | Promise<Findings<Gives>>;
}

export const defineExtractor = <Needs extends AnnotationKind, Gives extends AnnotationKind>(
  extractor: Extractor<Needs, Gives>,
): Extractor<Needs, Gives> => extractor;

export type Reader = (message: Message, context: ReadingContext) => Promise<Reading>;
