import type { Benchmark } from '../benchmark.ts';
import { casesIn, registersIn, verdictOn } from './score.ts';

export const benchmark: Benchmark = {
  about: 'model-written correction mails, each read against four registers at once',
  async *run() {
    const registers = await registersIn([
      'staff-page.csv',
      'speaker-list.json',
      'programme.yaml',
      'volunteer-rota.csv',
    ]);
    const cases = casesIn('held-out.yaml').map((one) => ({ ...one, verdict: verdictOn(one, registers) }));
    const count = (verdict: string, among = cases): number => among.filter((one) => one.verdict === verdict).length;
    const vague = cases.filter(({ ask }) => ask);
    yield {
      name: 'right',
      value: `${count('right')} of ${cases.length}`,
      target: { text: 'at least 85%', met: count('right') >= 0.85 * cases.length },
    };
    yield { name: 'of those, vague mails rightly asked about', value: `${count('right', vague)} of ${vague.length}` };
    yield { name: 'asked, though the mail said enough', value: String(count('asked')) };
    yield {
      name: 'proposed a wrong change',
      value: String(count('wrong')),
      target: { text: 'none', met: count('wrong') === 0 },
    };
  },
};
