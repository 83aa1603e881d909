import { ACTS } from '../../core/reading.ts';
import { loadRuntime } from './runtime.ts';
import { readWeights } from './weights.ts';
import { type Tokenized, tokenCount } from './windows.ts';

/** Reads a window after its heading, and gives for each sentence the chance of each act, in the order of `ACTS`. */
export type Encoder = (heading: readonly number[], window: readonly Tokenized[]) => Promise<number[][]>;

export async function loadEncoder(): Promise<Encoder> {
  const { InferenceSession, Tensor } = await loadRuntime();
  // One thread each: messages are read side by side in workers.
  const session = await InferenceSession.create(readWeights('model.onnx'), { intraOpNumThreads: 1 });
  return async (heading, window) => {
    const ids = Int32Array.from([...heading, ...window.flatMap(({ tokens }) => tokens)]);
    // A row for each sentence, with ones over its own tokens.
    const members = new Float32Array(window.length * ids.length);
    for (const [row, { tokens }] of window.entries()) {
      const start = row * ids.length + heading.length + tokenCount(window.slice(0, row));
      members.fill(1, start, start + tokens.length);
    }
    const { acts } = await session.run({
      ids: new Tensor('int32', ids, [1, ids.length]),
      members: new Tensor('float32', members, [1, window.length, ids.length]),
    });
    const chances = acts?.data;
    if (!(chances instanceof Float32Array) || chances.length !== window.length * ACTS.length) {
      throw new Error(`The sentence model does not give the ${ACTS.length} acts that Radar knows`);
    }
    return window.map((_, row) => [...chances.subarray(row * ACTS.length, (row + 1) * ACTS.length)]);
  };
}
