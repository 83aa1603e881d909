import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type * as Onnx from 'onnxruntime-web';

export type Runtime = Pick<typeof Onnx, 'InferenceSession' | 'Tensor'>;

const require = createRequire(import.meta.url);

function isInstalled(name: string): boolean {
  try {
    require.resolve(name);
    return true;
  } catch {
    return false;
  }
}

/** onnxruntime-node is faster but its installer needs the network, so it is used only where someone has added it. */
export async function loadRuntime(): Promise<Runtime> {
  if (isInstalled('onnxruntime-node')) return require('onnxruntime-node');
  // Left alone, V8 checks all 15 MB at the start, and then spends seconds optimising code that hardly runs.
  setFlagsFromString('--wasm-lazy-validation');
  setFlagsFromString('--wasm-tiering-budget=200000000');
  const web = await import('onnxruntime-web');
  web.env.wasm.numThreads = 1;
  return web;
}
