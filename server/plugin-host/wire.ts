import type { Readable } from 'node:stream';

// The server and a plug-in's process speak in lines of JSON over its standard input and output. Node's own
// channel has no limit of size, and a malformed message on it would end the server.

export type Method = 'describe' | 'ping' | 'turn' | 'watch' | 'replay' | 'extract';

export type ToChild =
  { call: number; method: Method; input: unknown } | { answer: number; value?: unknown; error?: string };

const NEWLINE = 0x0a;

/** Stops at a line of more than `longest` bytes, without holding it. */
export async function* linesOf(stream: Readable, longest = Number.POSITIVE_INFINITY): AsyncGenerator<string> {
  let [held, bytes]: [Buffer[], number] = [[], 0];
  for await (let chunk of stream as AsyncIterable<Buffer>) {
    while (chunk.length > 0) {
      const end = chunk.indexOf(NEWLINE);
      const piece = end < 0 ? chunk : chunk.subarray(0, end);
      bytes += piece.length;
      if (bytes > longest) throw new RangeError('The line is too long.');
      held.push(piece);
      if (end < 0) break;
      yield Buffer.concat(held).toString();
      [held, bytes, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
  }
}
