import type { Event } from '@microsoft/microsoft-graph-types';
import { json, type NextFunction, type Request, type Response } from 'express';
import type { Mailbox } from '../../testing/stand-in/graph/mailbox.ts';
import type { StandIn } from '../../testing/stand-in/server.ts';
import { wordIn } from './errands.ts';

export const CALLS = ['draft', 'send', 'hold', 'book', 'move', 'cancel', 'respond', 'label', 'todo'] as const;
export type CallKind = (typeof CALLS)[number];

const PATTERNS: [RegExp, CallKind][] = [
  [/^POST \/me\/messages(\/.+\/createReply)?$/, 'draft'],
  [/^POST .+\/send$/, 'send'],
  [/^POST \/me\/events$/, 'book'],
  [/^PATCH \/me\/events\//, 'move'],
  [/^POST .+\/cancel$/, 'cancel'],
  [/^POST .+\/(accept|tentativelyAccept|decline)$/, 'respond'],
  [/^PATCH \/me\/messages\//, 'label'],
  [/^(POST|PATCH) \/me\/todo\/lists\/.+\/tasks/, 'todo'],
];

/** A write that Graph carried out. */
export interface Deed {
  kind: CallKind;
  word: string;
  /** Tells apart the holds of one errand. */
  start?: string;
  /** The user had approved it when the request came. */
  hadLeave?: boolean;
}

export interface Mishap {
  /** Whether Graph has done the work by then. */
  when: 'before' | 'after';
  /** The call then ends in a 504 or a broken connection. */
  strike(): Promise<'504' | 'broken'>;
}

/** Stands between Radar and Graph. It notes each write that gets through, and lets mishaps befall them. */
export class Wire {
  readonly deeds: Deed[] = [];
  /** The id of a message for which Graph answers 500. */
  unfetchable?: string;
  /** How many requests are in hand. */
  open = 0;
  mishapFor: (kind: CallKind) => Mishap | undefined = () => undefined;
  hasLeave: (deed: Deed) => boolean = () => false;

  constructor(
    standIn: StandIn,
    private readonly mailbox: Mailbox,
  ) {
    standIn.aheadOfGraph.use(json(), (request, response, next) => this.pass(request, response, next));
  }

  private deedOf({ method, path, body }: Request): Deed | undefined {
    const kind = PATTERNS.find(([pattern]) => pattern.test(`${method} ${path}`))?.[1];
    if (!kind) return undefined;
    const id = decodeURIComponent(path.split('/')[3] ?? '');
    const target = this.mailbox.messages.get(id)?.message ?? this.mailbox.calendar.entries.find((one) => one.id === id);
    const { subject, showAs, start, attendees }: Event = body;
    const word = wordIn(subject, attendees, body.message?.subject, body.title, target?.subject);
    return showAs === 'tentative' ? { kind: 'hold', word, start: start?.dateTime } : { kind, word };
  }

  private async pass(request: Request, response: Response, next: NextFunction): Promise<void> {
    this.open += 1;
    response.on('close', () => {
      this.open -= 1;
    });
    const send = response.send.bind(response);
    const refuse = (status: number): void => void send.call(response.status(status), '{}');
    const [, , , id = '', part] = request.path.split('/');
    if (part === '$value' && decodeURIComponent(id) === this.unfetchable) return refuse(500);

    const deed = this.deedOf(request);
    if (!deed) return next();
    deed.hadLeave = this.hasLeave(deed);
    const mishap = this.mishapFor(deed.kind);
    const fail = async ({ strike }: Mishap): Promise<void> =>
      (await strike()) === '504' ? refuse(504) : void request.socket.destroy();
    if (mishap?.when === 'before') return fail(mishap);
    response.send = (reply) => {
      response.send = send;
      if (response.statusCode < 300) this.deeds.push(deed);
      if (!mishap) return send(reply);
      void fail(mishap);
      return response;
    };
    next();
  }
}
