export interface Options {
  /** A folder of .eml files, with its owner's address and zone. */
  mailbox: string;
  me: string;
  tz: string;
  /** A data folder that already holds that mailbox. */
  data?: string;
  /** A folder in which onnxruntime-node is installed. */
  native?: string;
  mailboxes: number;
  runs: number;
  firstSeed: number;
  seeds: number;
  kills: number;
}

export interface Figure {
  name: string;
  value: string;
  target?: { text: string; met: boolean };
}

export interface Benchmark {
  about: string;
  /** `scratch` is an empty folder, which is removed afterwards. */
  run(options: Options, scratch: string): AsyncIterable<Figure>;
}
