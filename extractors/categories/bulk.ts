import { header, isReply } from '../../core/message.ts';
import { isMe } from '../../core/person.ts';
import { phrasePattern } from '../patterns.ts';
import { type Judgement, type Mail, skipped } from './mail.ts';
import { isInside, isPublisherAddress, isRobotAddress } from './senders.ts';

const MAIL = '(?:e-?mails?|mailings?|messages?|newsletters?|communications?|notifications?|updates|offers|alerts?)';

/** How to get off the list. A person who asks "please unsubscribe me" or "how do I unsubscribe?" says none of this. */
const OPT_OUT = phrasePattern([
  '(?<!\\b(?:I|we|(?:can|could|would|will) you|please|forgot to|tried to|them to) )unsubscribe(?! (?:me|us|him|her|them|link|button|page|rates?|flow|requests?|list|option|feature|header|text|is|was|the)\\b)',
  'to (?:be (?:removed|taken off|excluded)|remove (?:yourself|your (?:name|e-?mail|address))|opt[- ]out|leave this list)[^.?]{0,60}(?:list|click|reply|link|send|mailings?|visit|go to)',
  `(?:no longer|do not|don['’]t|rather not|prefer not)(?: (?:wish|want|like))?(?: to)? (?:receive|get|hear from)[^.?]{0,40}(?:${MAIL}|click|reply)`,
  `to (?:stop|cease|discontinue) (?:receiving|getting) (?:\\w+ ){0,3}${MAIL}`,
  '(?:to (?:cancel|end|change|manage|modify)|manage|update) your (?:\\w+ )?(?:subscriptions?|(?:e-?mail|communication) (?:preferences|settings))',
  'remove (?:me|my (?:e-?mail )?address) from[^.?]{0,40}(?:click|link|http)',
  '\\W(?:remove|unsub\\w*|stop)\\W{1,3}(?:in|as) the subject',
  'opt[- ]out (?:here|of (?:future|these|our))',
]);
const WHY_YOU_GET_THIS = phrasePattern([
  "you(?: are|['’]re| have|['’]ve)? (?:receiv(?:ed|ing)|getting|got|been sent) this[^.]{0,40}(?:because|as a|as you|since)",
  "you(?: are|['’]re)(?: currently)? (?:subscribed|signed up) (?:to|as|for|with)",
  `this ${MAIL} (?:was|is being|has been) sent to:? (?:\\S+@|you because)`,
]);
const WEB_VERSION = phrasePattern([
  `(?:view|read|open|see)(?: (?:this|it|the))?(?: ${MAIL})? (?:in (?:your |a )?(?:web )?browser|as a web ?page)`,
  `(?:trouble|problems?|difficulty|cannot|can['’]t|unable to) (?:view|read|see)(?:ing)? this ${MAIL}`,
]);
// biome-ignore format: word lists
const PUBLISHING = phrasePattern(['all rights reserved', 'copyright (?:\\(c\\) |© ?)?\\d{4}', 'privacy (?:policy|statement)', 'terms (?:of (?:use|service)|(?:and|&) conditions)', 'click here', 'newsletter', "(?:this|today['’]s|next|last) (?:issue|edition)", '(?:read|learn|find out) more', 'full (?:story|article)', 'sponsor(?:ed by|s?)', 'advertis(?:e|ement|ing)', '(?:to|tell) a friend', 'subscribers?', 'to subscribe', 'headlines', 'webinar', 'follow us'], 'gi');
// biome-ignore format: word lists
const SELLING = phrasePattern(['\\d+ ?% off', 'half price', 'save (?:up to |over )?[$€£]?\\d+', 'free (?:shipping|delivery|trial|gift)', '(?:shop|buy|order|register|book|subscribe|sign up|act|call|join|apply|enrol+|upgrade) (?:now|today)', 'limited[- ]time', '(?:special|exclusive|introductory) (?:offers?|deals?)', '(?:offer|sale) (?:ends|expires|closes)', "(?:don['’]t|do not) miss", 'while (?:stocks?|supplies) lasts?', '(?:promo|discount|coupon) code', 'use code', 'last chance', 'early[- ]bird', 'claim your', '(?:save|reserve|secure) your (?:seat|spot|place)', 'chance to win', 'valued (?:customer|member)', 'dear (?:customer|member|subscriber|reader|friend)'], 'gi');
/** The stock in trade of mail that is sent to strangers one at a time, to look like a person's. */
// biome-ignore format: word lists
const PITCHING = phrasePattern(['we help (?:\\S+ ){1,4}(?:like|to|cut|reduce|grow|scale|save|increase|boost)', '(?:companies|teams|businesses|firms|leaders) like (?:yours|you)', '(?:noticed|saw|came across) (?:that )?(?:your (?:profile|company|post|website)|\\S+ (?:is|are) (?:hiring|scaling|growing|expanding))', '(?:cut|reduce|grow|increase|boost|improve|save)\\w* (?:\\S+ ){1,4}by (?:up to )?\\d+(?: ?%|x)', '(?:worth|open to) a (?:quick|brief|short|\\d+)', 'not the right person', "(?:won['’]t|will not) (?:reach out|follow up|contact you|bother you|e-?mail you) again", 'our (?:\\S+ )?(?:platform|solution)', '[sb]dr', 'book a demo', 'calendly'], 'gi');

const CAMPAIGN_HEADER =
  /^x-(?:.*campaign|mailchimp|sfmc|marketo|mailing-?id|bulk-?mail|csa-complaints|list-?(?:host|member))/;
/** Mailing software collects its bounces at an address of their own. */
const BOUNCE_HANDLER = /bounce|owner-|-(?:admin|owner|errors?|request|return)\b|\d{5}[^@]*@/i;
const ISSUE_SUBJECT = /\b(?:newsletter|digest|bulletin|(?:issue|vol\.?|volume|edition) #?\d+)\b/i;
const LONG_BODY = 5000;
const ENOUGH = 3;
const MANY_LINKS = 10;

const countOf = (pattern: RegExp, text: string): number => new Set(text.toLowerCase().match(pattern)).size;
export const isSelling = ({ body, message }: Mail): boolean => countOf(SELLING, `${message.subject} ${body}`) > 0;

export const offersOptOut = ({ body, message }: Mail): boolean =>
  header(message, 'list-unsubscribe') !== undefined || OPT_OUT.test(body);

function headerPoints({ message }: Mail): number {
  const isMarked =
    header(message, 'list-unsubscribe') !== undefined ||
    /bulk|junk|list/i.test(header(message, 'precedence') ?? '') ||
    message.headers.some(({ name }) => CAMPAIGN_HEADER.test(name));
  if (isMarked) return ENOUGH;
  if (header(message, 'list-id') !== undefined) return 2;
  const bouncesTo = header(message, 'errors-to') ?? header(message, 'return-path') ?? '';
  return BOUNCE_HANDLER.test(bouncesTo.slice(0, 200)) ? 1 : 0;
}

function contentPoints({ message, body }: Mail): number {
  const links = Math.max(
    body.split(/https?:/).length,
    isReply(message) ? 0 : (message.html?.split(/href=["']?http/i).length ?? 0),
  );
  const isMassSender = isPublisherAddress(message.from.email) || isRobotAddress(message.from.email);
  const signs: [boolean, number][] = [
    [OPT_OUT.test(body), 2.5],
    [/\bunsubscribe ?[|•·]|[|•·] ?unsubscribe\b|\bunsubscribe(?: here)?\W{0,3}$/i.test(body), 0.5],
    [WHY_YOU_GET_THIS.test(body), 2],
    [WEB_VERSION.test(body), 2],
    [isMassSender, 1],
    [links > MANY_LINKS / 2, 0.5],
    [links > MANY_LINKS, 0.5],
    [links > MANY_LINKS * 2, 1],
    [body.length > LONG_BODY, 0.5],
    [ISSUE_SUBJECT.test(message.subject), 1],
    [/\b(?:click|link|send (?:an? )?(?:blank )?e-?mail|reply with)\b/i.test(body), 0.5],
    [isReply(message), isMassSender ? 0 : -2],
  ];
  const wording =
    Math.min(countOf(PUBLISHING, body) / 2, 2) + Math.min(countOf(SELLING, `${message.subject} ${body}`), 3);
  return signs.reduce((sum, [holds, points]) => sum + (holds ? points : 0), wording);
}

/** Where members may write to everyone, as opposed to a list that only announces. */
function discussionAddress({ message }: Mail): string | undefined {
  const post = header(message, 'list-post') ?? header(message, 'mailing-list') ?? header(message, 'x-beenthere');
  return /[\w.+=-]{1,64}@[\w.-]+/.exec(post?.slice(0, 300) ?? '')?.[0].toLowerCase();
}

function speaksToUser({ message, context: { me }, sentences }: Mail): boolean {
  const name = (me.name ?? me.email).toLowerCase().match(/\p{L}{3,}/u)?.[0];
  const recipients = [...message.to, ...message.cc];
  const opening = sentences[0]?.toLowerCase().split(/\P{L}+/u, 4) ?? [];
  return opening.includes(name ?? ' ') || (recipients.length > 1 && recipients.some(({ email }) => isMe(me, email)));
}

/** Newsletters, advertising and public lists. Colleagues, and people whom the user knows, get the benefit of the doubt. */
export function judgeBulk(mail: Mail): Judgement | undefined {
  const { message, context } = mail;
  const { email } = message.from;
  const isPerson = !isPublisherAddress(email) && !isRobotAddress(email);
  const isColleague = isPerson && isInside(context, email);
  const isKnown = isPerson && context.people.some((person) => person.email === email);
  const list = discussionAddress(mail);
  if (list !== undefined && isPerson) {
    const isWork = isColleague || isKnown || isInside(context, list) || speaksToUser(mail);
    return isWork ? undefined : skipped('bulk', 0.8, 'A post to a public mailing list');
  }
  // Everyone on a mail is among the context's people, but only those whom the user deals with have a name there.
  const isStranger = !isColleague && !context.people.some((person) => person.email === email && person.name);
  if (isStranger && !isReply(message) && countOf(PITCHING, mail.body) >= ENOUGH)
    return skipped('bulk', 0.8, 'A sales pitch from a stranger');
  const [content, headers] = [contentPoints(mail), headerPoints(mail)];
  // A team's list gives a colleague's mail the headers of bulk mail, and some firms put an opt-out in every signature.
  const points = isColleague ? content + headers / 2 - 2 : content + headers - (isKnown && headers < ENOUGH ? 1.5 : 0);
  return points >= ENOUGH
    ? skipped('bulk', points > ENOUGH ? 0.95 : 0.8, 'A newsletter or other bulk mail')
    : undefined;
}
