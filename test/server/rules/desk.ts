import { readFileSync } from 'node:fs';
import { saveRules } from '../../../server/rules/editing.ts';
import { openRadar, proposal } from '../harness.ts';

export const example = (name) => readFileSync(new URL(`../../../docs/examples/${name}.rules`, import.meta.url), 'utf8');

/** The real server, with these rules saved. */
export async function withRules(text, options = {}) {
  const h = await openRadar(options);
  const save = (rules, replaces?) => h.write((tx) => saveRules(tx, rules, replaces));
  const ids = text ? await save(text) : [];
  return Object.assign(h, {
    ids,
    save,
    /** A mail with one ask, and the task that it makes. */
    async ask(fields = {}, mail = {}) {
      const { id } = await h.receive({
        proposals: [proposal({ originator: mail.from?.email ?? 'bo@corp.example', ...fields })],
        ...mail,
      });
      return (await h.read.tasks.fromMail([id]))[0];
    },
    notices: async () => (await h.read.notices.list()).reverse().map(({ text }) => text),
  });
}
