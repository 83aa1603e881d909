// Loaded ahead of the server, in each of its processes and threads. It stands for the machine's clock and for bugs in an extractor.
import { BroadcastChannel, isMainThread } from 'node:worker_threads';

/** More than the seconds that Radar allows for one message. */
const LONG_WAIT = 200;
const hangs = new BroadcastChannel('hangs');
hangs.unref();

let shift = Number(process.env.CLOCK_SHIFT);
const trueNow = Date.now;
const now = () => trueNow() + shift;
Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, given, made) => Reflect.construct(target, given.length > 0 ? given : [now()], made),
});

/** Once a worker hangs, the timers that count seconds run through the wait at once. */
function hurryThroughHangs() {
  const { setInterval: start, clearInterval: stop } = globalThis;
  const counting = new Map();
  Object.assign(globalThis, {
    /** @type {(tick: (...given: unknown[]) => void, every: number, ...given: unknown[]) => unknown} */
    setInterval: (tick, every, ...given) => {
      const timer = start(tick, every, ...given);
      if (every === 1000 && new Error().stack?.includes('reader-pool')) counting.set(timer, tick);
      return timer;
    },
    /** @param {NodeJS.Timeout} timer */
    clearInterval: (timer) => {
      counting.delete(timer);
      stop(timer);
    },
  });
  hangs.onmessage = () => {
    for (const tick of [...counting.values()]) for (let second = 0; second < LONG_WAIT; second += 1) tick();
  };
}

/** Extractors split a body into lines, and nothing else in a worker does. */
function tripOnPoison() {
  const split = String.prototype.split;
  /** @type {(this: string, ...given: unknown[]) => string[]} */
  function tripping(...given) {
    if (this.startsWith('POISON throw')) throw new Error('A bug in an extractor');
    if (this.startsWith('POISON exit')) process.exit(1);
    if (this.startsWith('POISON hang')) for (hangs.postMessage('now'); ; );
    return Reflect.apply(split, this, given);
  }
  Object.assign(String.prototype, { split: tripping });
}

if (process.argv.includes('serve') && isMainThread) {
  process.on('message', (given) => {
    shift = Number(given);
  });
  process.on('disconnect', () => process.exit(1));
}
if (isMainThread) hurryThroughHangs();
else tripOnPoison();
