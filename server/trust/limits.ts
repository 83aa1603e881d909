import type { Settings, Threshold } from '../../core/settings.ts';

export interface Limits {
  threshold: Threshold;
  floor: number;
}

export const limitsFor = ({ threshold, floor, byType }: Settings, type: string): Limits => ({
  threshold,
  floor,
  ...byType[type],
});

export function verdictOn(confidence: number, { threshold, floor }: Limits): 'drop' | 'ask' | 'go-ahead' {
  if (confidence < floor) return 'drop';
  return threshold === 'always' || confidence < threshold ? 'ask' : 'go-ahead';
}
