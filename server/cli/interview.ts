import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { messageOf, Refusal } from '../../core/errors.ts';
import { warn } from './output.ts';

/** Asks on a terminal. In a script, flags give the answers and standard input the passwords, a line each. */
export class Interview {
  private readonly isTerminal = Boolean(process.stdin.isTTY);
  private echoes = true;
  private readonly reader = createInterface({
    input: process.stdin,
    output: new Writable({
      write: (chunk, _, done) => {
        if (this.echoes) process.stderr.write(chunk);
        done();
      },
    }),
    terminal: this.isTerminal,
    historySize: 0,
  }).on('SIGINT', () => this.close());
  private readonly lines = this.reader[Symbol.asyncIterator]();

  private async line(prompt: string, echoes: boolean): Promise<string | undefined> {
    if (this.isTerminal) {
      this.reader.setPrompt(prompt);
      this.reader.prompt();
    }
    this.echoes = echoes;
    const { value } = await this.lines.next();
    this.echoes = true;
    if (this.isTerminal && (!echoes || value === undefined)) process.stderr.write('\n');
    if (this.isTerminal && value === undefined) throw new Error('Stopped. Nothing was saved.');
    return value;
  }

  /**
   * `read` may refuse an answer, and a person is then asked again. `usual` stands for an empty one. A script gets it
   * unasked, and without one is told to give the flag.
   */
  async ask<Answer>(question: string, flag: string, read: (text: string) => Answer, usual?: string): Promise<Answer> {
    if (!this.isTerminal && usual !== undefined) return read(usual);
    if (!this.isTerminal) throw new Refusal('invalid', `${question} is missing. Give it with ${flag}.`);
    for (;;) {
      const typed = await this.line(`${question}${usual ? ` [${usual}]` : ''}: `, true);
      try {
        return read(typed?.trim() || (usual ?? ''));
      } catch (error) {
        warn(messageOf(error));
      }
    }
  }

  async password(question: string): Promise<string> {
    const password = await this.line(`${question}: `, false);
    if (password) return password;
    if (this.isTerminal) return this.password(question);
    throw new Refusal('invalid', `${question} is missing. Give it as a line on standard input.`);
  }

  close(): void {
    this.reader.close();
  }
}
