import type { RuleError, TraceStep, TrialCase } from '../../../core/api/rules.ts';
import { messageOf, Refusal } from '../../../core/errors.ts';
import { DAY, instantSchema, later, systemClock } from '../../../core/time/instant.ts';
import { spokenTime, zoneSchema } from '../../../core/time/local-time.ts';
import { validate } from '../../../core/validate.ts';
import { saveRules } from '../../rules/editing.ts';
import { compile } from '../../rules/engine/book.ts';
import type { Ground } from '../../rules/engine/memory.ts';
import { printRule } from '../../rules/language/print.ts';
import { type Reading, readRules } from '../../rules/language/read.ts';
import { rehearse } from '../../rules/rehearsal.ts';
import { exportRules } from '../../rules/shelf.ts';
import { checkOf, tryRules } from '../../rules/trial.ts';
import { readTextFile } from '../../text-file.ts';
import { EXIT } from '../options.ts';
import { plural, print, show, warn } from '../output.ts';
import { withOwnerOfData } from '../owner.ts';

interface Options {
  data: string;
  me?: string[];
  json?: boolean;
}

interface RunOptions extends Options {
  trace?: boolean;
  at?: string;
  tz?: string;
  answer?: string[];
}

const REHEARSED_FOR = 14 * DAY;

/** A faulty file is input that failed, and no wrong call. */
const failure =
  (path: string) =>
  (error: unknown): never => {
    throw new Error(`${path}: ${messageOf(error)}`);
  };

const textIn = (path: string): Promise<string> => readTextFile(path).catch(failure(path));

const errorLines = (path: string, errors: RuleError[]): string[] =>
  errors.map(({ line, column, message }) => `${path}:${line}:${column}: ${message}`);

export async function check(path: string, { json }: Pick<Options, 'json'>): Promise<void> {
  const reading = readRules(await textIn(path));
  const { rules, errors } = reading;
  const verdict = `${plural(rules.length, 'rule')}, ${errors.length === 0 ? 'no errors' : plural(errors.length, 'error')}.`;
  await show(json, checkOf(reading), () =>
    [...rules.map(({ rule }) => printRule(rule)), ...errorLines(path, errors), verdict].join('\n'),
  );
  if (errors.length > 0) process.exitCode = EXIT.failed;
}

const groundLines = (grounds: Ground[], indent: string): string[] =>
  grounds.flatMap(({ text, because = [] }) => [`${indent}because: ${text}`, ...groundLines(because, `${indent}  `)]);

async function runAlone(reading: Reading, { json, trace, at, tz, answer = [] }: RunOptions): Promise<void> {
  const [from, zone] = [
    at ? validate(instantSchema, at) : systemClock(),
    validate(zoneSchema, tz ?? Intl.DateTimeFormat().resolvedOptions().timeZone),
  ];
  const answers = new Map(
    answer.map((pair): [string, string] => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (name === undefined || value === undefined) throw new Refusal('invalid', 'Give an answer as attribute=value.');
      return [
        name
          .toLowerCase()
          .replace(/[\s_-]+/g, ' ')
          .trim(),
        value,
      ];
    }),
  );
  for (const step of rehearse(reading, { from, until: later(from, REHEARSED_FOR), zone, answers })) {
    const did = step.stopped ? 'kept running without end, and was stopped' : step.did.join(' and ');
    await show(json, step, () =>
      [`${spokenTime(step.at, zone)}  Rule ${step.rule}: ${did}`, ...groundLines(trace ? step.why : [], '    ')].join(
        '\n',
      ),
    );
    if (step.stopped) process.exitCode = EXIT.failed;
  }
}

const stepLines = ({ rule, fired, tests }: TraceStep): string[] => [
  `    ${rule}: ${fired ? 'fired' : 'did not fire'}`,
  ...tests.map(({ text, holds, values }) => `      ${holds ? 'yes' : 'no '} ${text} (${values})`),
];

/** Rules about nothing of Radar's need no mailbox. Any others are tried on its last 14 days. */
export async function run(path: string, options: RunOptions): Promise<void> {
  const text = await textIn(path);
  const reading = readRules(text);
  const { mentions } = compile(
    reading.rules.map((written) => ({ ...written, id: '', version: 1 })),
    false,
  );
  const needsMailbox =
    reading.rules.some(
      ({ rule }) => rule.trigger && !['start', 'days', 'date', 'interval'].includes(rule.trigger.on),
    ) || [...mentions].some((name) => /(?:^| )(?:message|task|meeting|person|calendar|entry|me)$|^my /.test(name));
  if (reading.errors.length === 0 && !needsMailbox) return runAlone(reading, options);
  if (reading.errors.length > 0 && !needsMailbox) throw new Error(errorLines(path, reading.errors).join('\n'));
  await withOwnerOfData(options, async (space) => {
    const [trial, { timeZone }] = [await tryRules(space, text).catch(failure(path)), await space.read.account.get()];
    const lines = ({ at, about, did, trace }: TrialCase): string[] => [
      `${spokenTime(at, timeZone)}  ${about}`,
      `  It would ${did.join(' and ')}`,
      ...(options.trace ? trace.flatMap(stepLines) : []),
    ];
    const summary = `Tried on ${plural(trial.messages, 'message')}: it would have acted ${plural(trial.total, 'time')}. Nothing was changed.`;
    await show(options.json, trial, () =>
      [...trial.cases.flatMap(lines), ...trial.clashes.map((clash) => `Clash: ${clash}`), summary].join('\n'),
    );
  });
}

export async function importRules(path: string, options: Options): Promise<void> {
  const text = await textIn(path);
  await withOwnerOfData(options, async (space) => {
    const ids = await space.write((tx) => saveRules(tx, text)).catch(failure(path));
    await show(options.json, { rules: ids.length }, () => `${plural(ids.length, 'rule')} saved and switched on.`);
  });
}

export const printRules = (options: Options): Promise<void> =>
  withOwnerOfData(options, async ({ read }) => {
    const text = await exportRules(read);
    if (options.json) await show(true, { text }, String);
    else if (text) await print(text);
    else warn('There are no rules.');
  });
