import type { ActionOf } from '../../core/action.ts';
import { Refusal } from '../../core/errors.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { changesInWords } from '../../core/register.ts';
import type { Means } from '../actions/perform.ts';
import { Stale } from '../actions/staleness.ts';
import { loadRegisterFiles } from '../built-ins.ts';
import type { Space } from '../space.ts';
import { listedById, placeOf } from './registers.ts';

/** The gate's way to change a register. The step's `ref` is the port's `Written`, as JSON. */
export function registerMeans(space: Space, { register, changes }: ActionOf<'update-record'>): Means {
  async function call(method: 'write' | 'recover'): Promise<{ ref: string } | null> {
    try {
      const { name, email } = await space.read.account.get();
      const { path } = await listedById(space.read, register.id);
      const message = `Update ${register.name}\n\nRadar: ${changesInWords(changes)}.\n`;
      const note = { message, author: { name: name || email, email } };
      const written = await (await loadRegisterFiles())[method](await placeOf(space, path), changes, note);
      return written && { ref: JSON.stringify(written) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === 'conflict') throw new Stale(error.message);
      throw new PortFailure(error.code === 'unavailable' ? 'unavailable' : 'rejected', error.message);
    }
  }
  return { look: () => call('recover'), act: async () => (await call('write')) ?? {} };
}
