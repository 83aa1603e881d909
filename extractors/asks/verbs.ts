const list = (words: string): string[] => words.trim().split(/\s+/);

/** What people ask each other to do at work. General lexicons take too many of these for nouns. */
const PLAIN = list(`
  accept acknowledge add adjust advise agree allocate amend analyse analyze apply appoint approve arrange ask assess assign
  attach attend authorise authorize bring buy calculate cancel choose circulate clarify collect come compare compile confirm
  consider consolidate continue convert coordinate countersign create decide decline define delete deliver deploy describe determine
  develop dig disable discuss distribute double-check enable enrol enroll ensure enter escalate evaluate examine execute expedite
  explain extend fill finalise finalize find finish gather generate get give go identify implement include inform insert inspect
  install introduce investigate join keep leave let locate look make meet migrate modify notify nominate obtain organise
  organize pay prepare proceed proofread propose provide publish put reach read reassign recheck reconcile redo refresh
  reimburse reinstate reject remind remove rename renew reopen replace rerun reschedule resend reserve resolve respond
  restart restore resubmit retrieve revise revoke rewrite rotate rsvp see select sell send settle speak specify submit suggest
  summarise summarize take tell tidy translate try validate verify write`);
const ALSO_NOUNS = list(`
  action address alert answer archive audit back bill block book brief budget build bump call cc change charge chase check
  clean clear click close code comment complete contact copy correct courier cover credit cut design do document download draft
  drop e-mail edit email estimate export fax feed file fix flag follow forecast format forward grab grant hand handle have help
  hold import initial invite invoice issue label lead link list load lock log loop mail mark merge message move nudge open
  order own pack pass patch phone pick ping place plan post present print process pull purchase push quote raise record
  refund register release reply report request research reset return review revert ring roll route run save scan schedule set share
  shift ship shoot shout show sign sort start stop supply swap switch sync talk test text track transfer turn update upgrade
  upload use visit vote weigh wire work`);
const IRREGULAR: Record<string, string> = Object.fromEntries(
  list(`brought:bring bought:buy built:build chosen:choose done:do found:find given:give held:hold kept:keep made:make paid:pay
    redone:redo resent:resend rewritten:rewrite sent:send shown:show sold:sell taken:take told:tell written:write cut:cut put:put
    read:read reset:reset run:run rerun:rerun set:set`).map((pair) => pair.split(':')),
);

const GRAMMAR = new Set(
  list(`
  a about above after again against all along also although am an and any anyone anyway are around as at because been before behind
  being below between both but by can could despite did does during each either else even every except for from had half has he here
  how however i if in inside into is it just like maybe may might must my near neither never no nor not now of off ok okay on once only
  onto or otherwise our out over per perhaps plus quite rather re shall she should since so some sorry still such than that the
  then there these they this those though through throughout till to today tomorrow too under unless until up upon via was we were what
  when where whether which while who whose why will with within without would yes yet you your`),
);

export const isGrammarWord = (word: string): boolean => GRAMMAR.has(word.toLowerCase().replace(/(?:n't|'\w+)$/, ''));

/** No list holds every verb, but little else can stand before "the" at the head of a clause. */
const standsAsVerb = (word: string, rest: string): boolean =>
  /^(?:the|your|our|my|me|us) /.test(rest) &&
  !isGrammarWord(word) &&
  !/(?:ing|ed|[^s]s|ly)$|^(?:hope|love|got|thank|saw|sent|found|given|appreciate|want|need|wish|think|guess|imagine|took|made|gave|left|fyi|fwiw|btw|pfa|imo|nb|ps)$/i.test(
    word,
  );

const VERBS = new Set([...PLAIN, ...ALSO_NOUNS]);
const NOUNS = new Set(ALSO_NOUNS);
const PARTICLES = 'up|out|off|over|in|into|back|down|through|along|with|whether|if|that|what|how|when';
const OBJECTS =
  'the|an?|my|your|our|his|her|their|this|these|those|it|them|me|us|him|all|any|some|each|both|every\\w*|one|two|three';
const OBJECT_FOLLOWS = new RegExp(String.raw`^(?:(?:${PARTICLES}|${OBJECTS})\b|[\p{Lu}\d#$"“\uE000]|(?:and|or) )`, 'u');
const IS_A_STATEMENT = new RegExp(
  `^(?:(?!(?:${PARTICLES}|${OBJECTS})\\b)\\S+ ){1,6}(?:is|are|was|were|has|needs|remains|requires|will) `,
  'i',
);
const SUBJECT_FOLLOWS = /^(?:i|we|they|he|she|is|are|was|were|has|had|will|should|would|could|said|of)\b/i;

export const isVerb = (word: string): boolean => VERBS.has(word.toLowerCase().replace(/^re-/, ''));

/** Does the text open with an imperative? "Update the plan" does; "update" alone may end a list of things. */
export function opensWithVerb(text: string, trusting = false): boolean {
  const [, word = '', rest = ''] = /^([\w-]+)[ ,]?(.*)/s.exec(text) ?? [];
  if (!isVerb(word)) return /^[a-z-]+ /i.test(text) && standsAsVerb(word, rest);
  if (SUBJECT_FOLLOWS.test(rest) || rest.startsWith("'s")) return false;
  if (/^(?:do|have)$/i.test(word)) return /^(?:a|the|your) (?!.*\?$)/.test(rest);
  if (NOUNS.has(word.toLowerCase()) && IS_A_STATEMENT.test(rest)) return false;
  return !NOUNS.has(word.toLowerCase()) || OBJECT_FOLLOWS.test(rest) || (trusting && /^\w/.test(rest));
}

/** "signing" and "signed" give "sign". Undefined for anything but an inflection of a verb that we know. */
export function baseForm(inflected: string): string | undefined {
  const word = inflected.toLowerCase();
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word];
  const stem = word.replace(/(?:ing|ed)$/, '');
  if (stem === word) return undefined;
  return [stem, `${stem}e`, stem.slice(0, -1), stem.replace(/i$/, 'y')].find(isVerb);
}

export function thirdPerson(verb: string): string {
  if (verb === 'have') return 'has';
  return /(?:[sxo]|[cs]h)$/.test(verb) ? `${verb}es` : `${verb.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}
