import { anyOf } from '../patterns.ts';
import { type Line, runsOf, setKind } from './lines.ts';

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

function markJoinBlocks(lines: readonly Line[]): void {
  const isJoinLine = ({ kind, plain }: Line): boolean =>
    kind === 'own' && (JOIN_OPENING.test(plain) || JOIN_DETAIL.test(plain));
  if (!lines.some(({ kind, plain }) => kind === 'own' && JOIN_OPENING.test(plain))) return;
  for (const run of runsOf(lines, (line) => isJoinLine(line) && !/^(?:[-•]|\d[.)]) [a-z]/i.test(line.plain))) {
    const opening = run.findIndex(({ plain }) => JOIN_OPENING.test(plain));
    if (opening >= 0) setKind(run.slice(opening), 'disclaimer');
  }
}

/** Marks what else software adds: labels, frames around notices, and how to join a call. */
export function markBoilerplate(lines: readonly Line[]): void {
  markJoinBlocks(lines);
  const written = lines.filter(({ plain }) => plain !== '');
  for (const line of written)
    if (line.kind === 'own' && line.plain.length < 150 && WHOLE_LINE.test(line.plain)) line.kind = 'disclaimer';
  written.forEach((line, at) => {
    const bordersNotice = written[at - 1]?.kind === 'disclaimer' || written[at + 1]?.kind === 'disclaimer';
    if (line.kind === 'own' && bordersNotice && RULE.test(line.plain)) line.kind = 'disclaimer';
  });
}
