import type { Relation } from '../../core/knowledge.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { folded, nameWords } from '../../core/names.ts';
import { type Identity, isMe } from '../../core/person.ts';
import type { Proposal } from '../../core/task.ts';
import { DAY, elapsed } from '../../core/time/instant.ts';
import { wordsOf } from '../knowledge/world.ts';

/** Something that wants the user's attention: a task, or a mail that holds none. */
export interface Matter {
  mail?: Mail;
  ask?: Pick<Proposal, 'type' | 'due'>;
  person: string;
  relation: Relation;
  /** How many mails the user had written to this person. */
  written: number;
  /** The user had written in its thread before it. */
  joined: boolean;
}

export const LIKELY = 0.5;
const FEW_RECIPIENTS = 4;
const OFTEN = 3;
const FORWARD = /^\s*fwd?:/i;
const REPLY = /^\s*re:/i;

function audienceOf({ to, cc }: Mail, me: Identity): string {
  if (to.some(({ email }) => isMe(me, email)))
    return to.length === 1 ? 'you' : to.length <= FEW_RECIPIENTS ? 'few' : 'many';
  return cc.some(({ email }) => isMe(me, email)) ? 'copied' : 'list';
}

function formOf({ subject, references }: Mail): string {
  if (FORWARD.test(subject)) return 'forward';
  return REPLY.test(subject) || references.length > 0 ? 'reply' : 'new';
}

/** It opens with the user's name, as "Ada, …" and "Hi Ada" do. */
function greets({ sentences: [first] }: Mail, me: Identity): boolean {
  const opening = wordsOf(first?.text ?? '').slice(0, 3);
  const [given] = nameWords(me);
  return given !== undefined && opening.includes(folded(given));
}

/** What makes matters similar. Each trait was there to see when the mail came. */
export function traitsOf({ mail, ask, person, relation, written, joined }: Matter, me: Identity): string[] {
  const traits = [`person:${person}`, `relation:${relation}`, `type:${ask?.type ?? 'none'}`];
  if (mail && ask?.due) traits.push(`due:${elapsed(mail.sentAt, ask.due) <= 3 * DAY ? 'soon' : 'later'}`);
  if (!mail || isOwn(mail)) return traits;
  if (mail.sentences.some(({ acts }) => (acts.question ?? 0) > LIKELY)) traits.push('holds:question');
  if (greets(mail, me)) traits.push('holds:name');
  if (joined) traits.push('thread:joined');
  const contact = written === 0 ? 'never' : written < OFTEN ? 'seldom' : 'often';
  return [...traits, `contact:${contact}`, `audience:${audienceOf(mail, me)}`, `form:${formOf(mail)}`];
}

const WORDS: Record<string, string> = {
  'relation:me': 'your notes to yourself',
  'relation:manager': 'mail from your manager',
  'relation:senior-manager': 'mail from senior managers',
  'relation:report': 'mail from your reports',
  'relation:teammate': 'mail from your team',
  'relation:colleague': 'mail from colleagues',
  'relation:outsider': 'mail from outside',
  'type:none': 'mail that asks for nothing',
  'type:request': 'requests',
  'type:meeting': 'mail about meetings',
  'type:commitment': 'your own promises',
  'type:waiting': 'promises made to you',
  'type:record-update': 'corrections to records',
  'holds:question': 'mail with a question',
  'holds:name': 'mail that greets you by name',
  'thread:joined': 'threads in which you have written',
  'contact:never': 'mail from people you have never written to',
  'contact:seldom': 'mail from people you seldom write to',
  'contact:often': 'mail from people you often write to',
  'due:soon': 'asks at short notice',
  'due:later': 'asks with a distant date',
  'audience:you': 'mail addressed to you alone',
  'audience:few': 'mail to you and a few others',
  'audience:many': 'mail to many people',
  'audience:copied': 'mail that you are copied on',
  'audience:list': 'mail that comes through a list',
  'form:new': 'mail on a new subject',
  'form:reply': 'later mail in a thread',
  'form:forward': 'forwarded mail',
};

export const personIn = (trait: string): string | undefined => /^person:(.*)/s.exec(trait)?.[1];

/** Completes "You tend to leave …". */
export function traitInWords(trait: string, nameOf: (email: string) => string): string {
  const person = personIn(trait);
  if (person !== undefined) return `mail from ${nameOf(person)}`;
  return WORDS[trait] ?? `tasks of the type “${trait.slice(trait.indexOf(':') + 1)}”`;
}
