import { Unreadable } from './limits.ts';

/** The container of a .msg, and of old Office files too (MS-CFB). */
const SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const [END_OF_CHAIN, NO_ENTRY, ENTRY_BYTES, MINI_SECTOR_BYTES, MINI_STREAM_LIMIT] = [-2, -1, 128, 64, 4096];
const HEADER = { sectorShift: 30, tables: 44, directory: 48, miniTable: 60, moreTables: 68, tableList: 76, end: 512 };
const ENTRY = { type: 66, left: 68, right: 72, child: 76, start: 116, size: 120 };
const STREAM = 2;

export const isCompoundFile = (bytes: Buffer): boolean => bytes.subarray(0, SIGNATURE.length).equals(SIGNATURE);

const sectorBytes = (bytes: Buffer): number => (bytes[HEADER.sectorShift] === 12 ? 4096 : 512);

export const directoryOffset = (head: Buffer): number => (head.readUInt32LE(HEADER.directory) + 1) * sectorBytes(head);

export const damagedFile = (): Unreadable => new Unreadable('The Outlook file is cut short or damaged');

const numbersIn = (bytes: Buffer): number[] =>
  Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readInt32LE(index * 4));

/** Follows chains of sectors. No sector belongs to two chains, or twice to one. */
function chainsIn(table: number[]): (start: number) => number[] {
  const taken = new Uint8Array(table.length);
  return (start) => {
    const chain: number[] = [];
    for (let at: number | undefined = start; at !== END_OF_CHAIN; at = table[at]) {
      if (at === undefined || taken[at] !== 0) throw damagedFile();
      taken[at] = 1;
      chain.push(at);
    }
    return chain;
  };
}

/** msgreader trusts a file's links, so a damaged one would have it loop until memory runs out. This walks them first. */
export function checkCompoundFile(bytes: Buffer): void {
  const size = sectorBytes(bytes);
  const sector = (index: number): Buffer => {
    if (index < 0 || (index + 1) * size >= bytes.length) throw damagedFile();
    return bytes.subarray((index + 1) * size, (index + 2) * size);
  };
  const joined = (sectors: number[]): Buffer => Buffer.concat(sectors.map(sector));

  const tableCount = bytes.readUInt32LE(HEADER.tables);
  if (tableCount > bytes.length / size) throw damagedFile();
  const tables = numbersIn(bytes.subarray(HEADER.tableList, HEADER.end));
  for (let next = bytes.readInt32LE(HEADER.moreTables); tables.length < tableCount; next = tables.pop() ?? NO_ENTRY) {
    tables.push(...numbersIn(sector(next)));
  }
  const chain = chainsIn(numbersIn(joined(tables.slice(0, tableCount))));
  const miniChain = chainsIn(numbersIn(joined(chain(bytes.readInt32LE(HEADER.miniTable)))));
  const directory = joined(chain(bytes.readInt32LE(HEADER.directory)));

  const entries = new Set([0]);
  for (const index of entries) {
    const field = (offset: number): number => directory.readInt32LE(index * ENTRY_BYTES + offset);
    const length = field(ENTRY.size) >>> 0;
    if (index === 0 || (directory[index * ENTRY_BYTES + ENTRY.type] === STREAM && length > 0)) {
      const isMini = index > 0 && length < MINI_STREAM_LIMIT;
      const room = isMini
        ? miniChain(field(ENTRY.start)).length * MINI_SECTOR_BYTES
        : chain(field(ENTRY.start)).map(sector).length * size;
      if (room < length) throw damagedFile();
    }
    for (const link of [ENTRY.left, ENTRY.right, ENTRY.child].map(field)) {
      if (entries.has(link)) throw damagedFile();
      if (link !== NO_ENTRY) entries.add(link);
    }
  }
}
