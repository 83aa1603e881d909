import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { messageOf } from '../../core/errors.ts';
import type { MailToRead, PlugIn } from '../../core/plug-in.ts';
import type { SpecialistContext, Trigger } from '../../core/specialist.ts';
import type { Contents, Task } from '../../core/task.ts';
import { type Occasion, runReplay, runTurn } from '../../core/turn.ts';
import type { Facts } from './queries.ts';
import { linesOf, type Method, type ToChild } from './wire.ts';

// A plug-in's process. It shares its memory with the plug-in, so the server trusts nothing that it says.

const write = process.stdout.write.bind(process.stdout);
const send = (message: object): boolean => write(`${JSON.stringify(message)}\n`);
// What the plug-in prints must not mix with the messages.
process.stdout.write = process.stderr.write.bind(process.stderr);

let loading: Promise<PlugIn> | undefined;
const answers = new Map<number, (answer: { value?: unknown; error?: string }) => void>();
let queries = 0;

async function load(): Promise<PlugIn> {
  const { default: plugIn } = await import(pathToFileURL(process.argv[2] ?? '').href);
  if (typeof plugIn?.specialist?.run !== 'function' && typeof plugIn?.extract !== 'function')
    throw new Error('Its default export must be definePlugIn({ … }), with a specialist or an extract function.');
  return plugIn;
}

function query(call: number, name: string, args: unknown[]): Promise<unknown> {
  queries += 1;
  const id = queries;
  return new Promise((resolve, reject) => {
    answers.set(id, ({ value, error }) => (error === undefined ? resolve(value) : reject(new Error(error))));
    send({ query: id, call, name, args });
  });
}

const settingsOf = ({ settings }: PlugIn, given: unknown): Contents => settings?.parse(given) ?? {};

function contextOf(plugIn: PlugIn, call: number, { names, ...facts }: Facts): SpecialistContext {
  const asking = (prefix: string): object =>
    Object.fromEntries(
      names
        .filter((name) => name.startsWith(prefix))
        .map((name) => [name.slice(prefix.length), (...args: unknown[]) => query(call, name, args)]),
    );
  // `names` lists every query of the server's own context.
  return {
    ...asking(''),
    ...facts,
    knowledge: asking('knowledge.'),
    ownSettings: settingsOf(plugIn, facts.ownSettings),
    isOutsider: (email: string) => !facts.domains.includes(email.slice(email.lastIndexOf('@') + 1)),
  } as SpecialistContext;
}

const asJson = (schema: z.ZodType = z.object({})): unknown => z.toJSONSchema(schema, { io: 'input' });

function describe({ specialist, settings, extract }: PlugIn): object {
  const {
    taskTypes = [],
    recipe = [],
    answers,
    wakesOn,
    hearsWhenClosed,
    watch,
    upgrades = [],
    contents,
  } = specialist ?? {};
  return {
    ...{
      taskTypes,
      recipe,
      answers,
      wakesOn,
      hearsWhenClosed,
      watches: watch?.events,
      extracts: extract !== undefined,
    },
    ...{ contentsVersion: upgrades.length, contents: asJson(contents), settings: asJson(settings) },
  };
}

interface Input {
  task: Task;
  trigger: Trigger;
  facts: Facts;
  occasion: Occasion;
  read: MailToRead;
}

async function perform(
  method: Method,
  call: number,
  { task, trigger, facts, occasion, read }: Input,
): Promise<unknown> {
  loading ??= load();
  const plugIn = await loading;
  const { specialist } = plugIn;
  switch (method) {
    case 'ping':
      return null;
    case 'describe':
      return describe(plugIn);
    case 'turn':
      return specialist && runTurn(specialist, task, trigger, contextOf(plugIn, call, facts));
    case 'watch':
      return specialist?.watch?.run(trigger, contextOf(plugIn, call, facts));
    case 'replay':
      return specialist && runReplay(specialist, task, occasion);
    case 'extract':
      return plugIn.extract?.({ ...read, ownSettings: settingsOf(plugIn, read.ownSettings) });
  }
}

async function answer({ call, method, input }: Extract<ToChild, { method: Method }>): Promise<void> {
  try {
    send({ done: call, value: await perform(method, call, input as Input) });
  } catch (error) {
    console.error(error);
    send({ failed: call, message: messageOf(error).slice(0, 500) });
  }
}

for await (const line of linesOf(process.stdin)) {
  const message: ToChild = JSON.parse(line);
  if ('method' in message) void answer(message);
  else {
    answers.get(message.answer)?.(message);
    answers.delete(message.answer);
  }
}
// The server has gone, and a timer of the plug-in's must not keep this alive.
process.exit();
