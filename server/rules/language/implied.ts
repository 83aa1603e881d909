import { attribute, type Expression, type Test } from './syntax.ts';
import { MEANINGS } from './vocabulary.ts';

export const isAboutTime = ({ right, comparison }: Test): boolean =>
  right?.is === 'clock' ||
  right?.is === 'date' ||
  (right?.is === 'word' && /day$|ing$|noon$|end$|hours$/.test(right.word)) ||
  comparison === 'between';

/** A test of a whole object may mean one of its attributes: "the meeting is longer than an hour", "has no location". */
export function implied(test: Test, left: Expression): Test {
  const { right, comparison, negated } = test;
  if (left.is !== 'object') return { ...test, left };
  const of = (name: string): Test => ({ ...test, left: attribute(name, left) });
  const owned = right?.is === 'noun' && comparison === 'contains' && MEANINGS.get(left.type)?.get(right.name);
  if (owned) {
    const mayBeBlank = ['text', 'list', 'people'].includes(owned.kind);
    const subject = { is: 'test', left: attribute(owned.name, left) } as const;
    return mayBeBlank
      ? { ...subject, comparison: 'empty', negated: !negated }
      : { ...subject, comparison: 'known', negated };
  }
  const first = right?.is === 'list' ? right.items[0] : right;
  if (first?.is === 'duration' && comparison !== 'within' && ['meeting', 'entry'].includes(left.type))
    return of('length');
  if (!isAboutTime({ ...test, right: first }) && comparison !== 'within') return { ...test, left };
  if (left.type === 'message') return of('time');
  return left.type === 'meeting' || left.type === 'entry' ? of('start') : { ...test, left };
}
