import { Refusal } from './errors.ts';

// The cells of a programme, as `radar replan` and a register have them.

export const listIn = (cell: string): string[] => [...new Set(cell.split(/[|;]/).flatMap((one) => one.trim() || []))];

/** So that names which differ only in case or spacing are one. */
export const keyOf = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** Unlike names, equipment can be parted by commas too. */
export const featuresIn = (cell: string): string[] => listIn(cell.replaceAll(',', '|').replace(/\.$/, '')).map(keyOf);

/** A count of people. Since it is whole, a mark before three digits can only part the thousands. */
export function countIn(cell: string): number {
  const text = cell.normalize('NFKC').trim().replace(/^['+]/, '');
  if (/^\d{1,3}(?:[,.'’ ]\d{3})+(?:[.,]0{1,2})?$/.test(text))
    return Number(text.replace(/[.,]0{1,2}$/, '').replace(/\D/g, ''));
  const count = /^\d+(?:[.,]\d+)?(?:e\+?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  if (!Number.isSafeInteger(count)) throw new Refusal('invalid', `“${cell}” is not a whole number of people`);
  return count;
}
