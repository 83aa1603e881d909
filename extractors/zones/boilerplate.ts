import { anyOf, phrasePattern } from '../patterns.ts';
import { type Line, ownParagraphs, runsOf, setKind } from './lines.ts';

const MAIL = '(?:e-?mail|mail|message|communication|transmission|transmittal|correspondence)';

/** Wording that nobody types to a colleague. */
const SURE_SIGNS = phrasePattern([
  '(?:are|is) not (?:the|an?) (?:intended|named|designated|authori[sz]ed) (?:recipient|addressee)',
  `(?:if|should) you (?:have )?(?:received?|got) (?:this|it)(?: [\\w-]+){0,3} (?:in error|by mistake|by error)`,
  `if this ${MAIL} (?:has |was |is )(?:reached|been|sent|received|not)[^.]{0,30}(?:in error|by mistake|for you)`,
  '(?:solely|only|exclusively) for the (?:[\\w-]+ ){0,3}use of the',
  'intended (?:solely|only|exclusively) for the',
  'sole use of the intended',
  `this ${MAIL}[^.]{0,80}(?:may contain|may be|contains?|is|are) (?:\\w+ ){0,4}(?:(?:confidential|privileged|proprietary)(?:,| and| or| &|/)|(?:confidential|privileged) (?:information|material))`,
  '(?:confidentiality|legal|privacy|privileged?) (?:notice|note|disclaimer|statement|warning) ?(?=[:*-]|$)',
  '(?:consider|think (?:of|about)) the environment before',
  'think before (?:you )?print',
  'registered in (?:england|scotland|ireland|wales)[^.]{0,40}\\d{5}',
  `${MAIL} (?:has been|was) (?:scanned|checked|swept) (?:for|by)`,
  `(?:views|opinions)[^.]{0,60}(?:are (?:solely )?those of the|do not necessarily)`,
  `${MAIL} (?:originated|originates|came|comes|was sent|is) from (?:outside|an external|a source outside|someone outside)`,
  '(?:caution|warning|attention)\\W{1,4}(?:this is an )?external',
  '(?:click|open)[^.]{0,60}unless you (?:can )?(?:recogni[sz]e|know|trust|verify|are expecting)',
  "(?:don['’]t|do not) often get e-?mail from",
  'this message is from an (?:external|untrusted) sender',
  'you (?:are )?receiv(?:ed|ing) this (?:message|e-?mail) because you are subscribed to the google groups',
  "(?:do not|don['’]t) (?:feel obliged|feel obligated|expect (?:you|a \\w+))[^.]{0,50}outside (?:of )?your",
  'working (?:hours|day) may (?:not be|differ|be different)',
]);

/** Wording that belongs to a notice when a sure sign stands near. */
const FURTHER_SIGNS = phrasePattern([
  `this ${MAIL}`,
  'confidential(?:ity)?',
  'privileged',
  'intended recipient',
  'addressee',
  'unauthori[sz]ed',
  'prohibited',
  'dissemination',
  '(?:notify|contact|inform|advise) (?:the sender|us)',
  '(?:delete|destroy) (?:it|this|the (?:original|message|material|e-?mail)|all copies)',
  'liability',
  'viruses',
  '(?:click|open)(?:ing)? (?:on )?(?:any )?(?:links|attachments)',
  'phishing',
  'suspicious',
]);

const WHOLE_LINE = new RegExp(
  `^\\W*${anyOf([
    'external(?: e-?mail| sender| message)?',
    '(?:legal )?disclaimer',
    'do you yahoo!\\?.*',
    'get your (?:free|private).{0,80}(?:http|www).*',
    '(?:classification|sensitivity): \\w+(?: \\w+)?',
  ])}\\W*$`,
  'i',
);

const JOIN_OPENING =
  /^(?:microsoft teams(?: meeting| need help\?.*)?|join (?:microsoft teams|zoom|skype|webex|the webex) meeting\b.{0,200}|join with google meet|.{1,60} is inviting you to a scheduled zoom meeting\.?)$/i;
const JOIN_DETAIL =
  /^\W*$|^[-+\d(•<]|https?:|^(?:join|click here|meeting (?:id|options|link|number|chat)|pass(?:code|word)|download teams|or (?:call|dial|join)|dial|find (?:a|your) local|phone|learn more|need help|for organi[sz]ers|one tap|topic:|time:|reset|video (?:conference )?id|tenant key|more (?:info|phone)|alternate vtc|pin\b|meet\.google|sip\b|access code|united \w+)/i;

const RULE = /^[-_=*~#+]{5,}$/;
const endsSentence = ({ plain }: Line): boolean => /[.?!]["')\]*]*$/.test(plain);
/** The next line carries on this one's sentence. */
const runsOn = (line: Line | undefined): boolean => line !== undefined && line.plain.length > 45 && !endsSentence(line);
const isSign = (text: string): boolean => FURTHER_SIGNS.test(text) || SURE_SIGNS.test(text);

/** A paragraph's lines, grouped so that no sentence is cut. */
function wholeSentences(paragraph: readonly Line[]): Line[][] {
  const groups: Line[][] = [];
  paragraph.forEach((line, at) => {
    if (runsOn(paragraph[at - 1])) groups.at(-1)?.push(line);
    else groups.push([line]);
  });
  return groups;
}

const textOf = (lines: readonly Line[]): string => lines.map(({ plain }) => plain).join(' ');

function markNotices(lines: readonly Line[]): void {
  let afterNotice = false;
  for (const paragraph of ownParagraphs(lines)) {
    const whole = textOf(paragraph);
    const continues: boolean =
      afterNotice && new Set(whole.toLowerCase().match(new RegExp(FURTHER_SIGNS, 'gi'))).size > 1;
    afterNotice = continues || SURE_SIGNS.test(whole);
    if (!afterNotice) continue;
    const groups = wholeSentences(paragraph);
    const signs = groups.map((group) => isSign(textOf(group)));
    // An author's "this email" above the notice is not part of it.
    const sure = groups.findIndex((group) => SURE_SIGNS.test(textOf(group)));
    let first = Math.max(sure, 0);
    while (signs[first - 1] && !/\?|\b(?:I|me|my)\b/.test(textOf(groups[first - 1] ?? []))) first--;
    let last = signs.lastIndexOf(true);
    while (groups[last + 1] && /^(?:thank you\b.{0,30}|\W+)$/i.test(textOf(groups[last + 1] ?? []))) last++;
    setKind(groups.slice(first, last + 1).flat(), 'disclaimer');
  }
}

function markJoinBlocks(lines: readonly Line[]): void {
  const isJoinLine = ({ kind, plain }: Line): boolean =>
    kind === 'own' && (JOIN_OPENING.test(plain) || JOIN_DETAIL.test(plain));
  if (!lines.some(({ kind, plain }) => kind === 'own' && JOIN_OPENING.test(plain))) return;
  for (const run of runsOf(lines, (line) => isJoinLine(line) && !/^(?:[-•]|\d[.)]) [a-z]/i.test(line.plain))) {
    const opening = run.findIndex(({ plain }) => JOIN_OPENING.test(plain));
    if (opening >= 0) setKind(run.slice(opening), 'disclaimer');
  }
}

/** Marks what software adds: legal notices, warnings about outside senders, and how to join a call. */
export function markBoilerplate(lines: readonly Line[]): void {
  markNotices(lines);
  markJoinBlocks(lines);
  const written = lines.filter(({ plain }) => plain !== '');
  for (const line of written)
    if (line.kind === 'own' && line.plain.length < 150 && WHOLE_LINE.test(line.plain)) line.kind = 'disclaimer';
  written.forEach((line, at) => {
    const bordersNotice = written[at - 1]?.kind === 'disclaimer' || written[at + 1]?.kind === 'disclaimer';
    if (line.kind === 'own' && bordersNotice && RULE.test(line.plain)) line.kind = 'disclaimer';
  });
}
