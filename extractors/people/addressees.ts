import { type Annotations, defineExtractor } from '../../core/extractor.ts';
import { audienceOf } from './audience.ts';
import { type Call, callIn } from './calls.ts';
import { bySentence } from './masking.ts';

type Sentence = Annotations['sentence'];

/** The call in force at each sentence: its own, or else the item's, the paragraph's or the greeting. */
function carried(sentences: readonly Sentence[], calls: (Call | undefined)[]): (Call | undefined)[] {
  let greeting: Call | undefined;
  let vocative: Call | undefined;
  let owner: Call | undefined;
  return sentences.map(({ paragraph, listItem }, index) => {
    const [previous, call] = [sentences[index - 1], calls[index]];
    const listGoesOn = listItem && (previous?.listItem || previous?.text.endsWith(':'));
    if (paragraph !== previous?.paragraph && !listGoesOn) vocative = undefined;
    // An item's second sentence looks like a new item, but for the full stop before it.
    if (paragraph !== previous?.paragraph || !/[.?!]$/.test(previous.text)) owner = undefined;
    if (call?.manner === 'greeting' || (call?.manner === 'vocative' && index === 0)) greeting = call;
    if (call?.manner === 'greeting' || call?.manner === 'vocative') [vocative, owner] = [call, undefined];
    if (call?.manner === 'owner' && listItem) owner = call;
    const standing = owner ?? vocative ?? greeting;
    // "Dan, can someone look at this?" is still Dan's to see to.
    return call?.who === 'anyone' && standing?.who === 'named' ? standing : (call ?? standing);
  });
}

/** Says whom each sentence speaks to. */
export const addressees = defineExtractor({
  name: 'addressees',
  needs: ['sentence', 'person'],
  gives: ['addressee'],
  read({ message, context, sentence: sentences, person }) {
    const mentionsIn = bySentence(person, ({ span }) => span.sentence);
    const found = sentences.map((sentence, index) => callIn(sentence, mentionsIn(index)));
    const listsOwners = found.some((call) => call?.manner === 'owner' && call.people.some(({ email }) => email));
    const isSignOff = (call: Call): boolean =>
      call.manner !== 'owner' &&
      call.people.length > 0 &&
      call.people.every(({ email }) => email === message.from.email);
    // "Budget: send the figures" has an owner's label only in a list whose other items name theirs.
    const isTopic = (call: Call): boolean => call.who === 'named' && call.people.length === 0 && !listsOwners;
    const calls = found.map((call) => (call && !isSignOff(call) && !isTopic(call) ? call : undefined));
    const audience = audienceOf(message, context);
    return { addressee: carried(sentences, calls).map((call, sentence) => ({ sentence, ...audience(call) })) };
  },
});
