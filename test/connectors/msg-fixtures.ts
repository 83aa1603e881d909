import { burn } from '@kenjiuno/msgreader/lib/Burner.js';

const [FOLDER, STREAM, ROOT] = [1, 2, 5];
const hex = (number) => number.toString(16).toUpperCase().padStart(8, '0');

function fixedProperty(tag, value) {
  const record = Buffer.alloc(16);
  record.writeUInt32LE(Number.parseInt(tag, 16));
  record.writeBigUInt64LE(BigInt(value instanceof Date ? value.getTime() + 11_644_473_600_000 : value), 8);
  if (value instanceof Date) record.writeBigUInt64LE(record.readBigUInt64LE(8) * 10_000n, 8);
  return record;
}

/** The streams and folders of an item whose properties are keyed by their tags in hex. */
function treeOf({ recipients = [], attachments = [], embedded, ...properties }, headerBytes) {
  const tree = {};
  const fixed = [Buffer.alloc(headerBytes)];
  for (const [tag, value] of Object.entries(properties)) {
    if (typeof value === 'string') tree[`__substg1.0_${tag}`] = Buffer.from(value, 'utf16le');
    else if (Buffer.isBuffer(value)) tree[`__substg1.0_${tag}`] = value;
    else fixed.push(fixedProperty(tag, value));
  }
  for (const [index, one] of recipients.entries()) tree[`__recip_version1.0_#${hex(index)}`] = treeOf(one, 8);
  for (const [index, one] of attachments.entries()) tree[`__attach_version1.0_#${hex(index)}`] = treeOf(one, 8);
  if (embedded) tree['__substg1.0_3701000D'] = treeOf(embedded, 24);
  return { ...tree, '__properties_version1.0': Buffer.concat(fixed) };
}

export function compoundFile(tree) {
  const entries = [];
  const add = (name, content, type) => {
    const entry = Buffer.isBuffer(content)
      ? { name, type: STREAM, length: content.length, binaryProvider: () => new Uint8Array(content) }
      : { name, type, length: 0, children: [] };
    const index = entries.push(entry) - 1;
    if (entry.children) entry.children = Object.entries(content).map(([key, value]) => add(key, value, FOLDER));
    return index;
  };
  add('Root Entry', tree, ROOT);
  return Buffer.from(burn(entries));
}

/** Gives 8000 to 8003 to a meeting's start, end, location and global id. */
const MEETING_NAMES = {
  '__substg1.0_00020102': Buffer.from('0220060000000000c00000000000004690dad86e0b451b1098da00aa003f1305', 'hex'),
  '__substg1.0_00030102': Buffer.from('0d820000060000000e8200000600010008820000060002000300000008000300', 'hex'),
  '__substg1.0_00040102': Buffer.alloc(4),
};

export const msg = (properties) =>
  compoundFile({ '__nameid_version1.0': MEETING_NAMES, ...treeOf({ '001A001F': 'IPM.Note', ...properties }, 32) });

/** RTF in Outlook's compressed form, with every byte a literal. */
export function compressedRtf(rtf) {
  const runs = rtf.match(/[\s\S]{1,8}/g).map((run) => `\0${run}`);
  const bytes = Buffer.from(`${'\0'.repeat(8)}LZFu\0\0\0\0${runs.join('')}`, 'latin1');
  bytes.writeUInt32LE(bytes.length - 4, 0);
  bytes.writeUInt32LE(rtf.length, 4);
  return bytes;
}
