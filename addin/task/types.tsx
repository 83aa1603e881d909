import {
  BuildingRegular,
  CalendarLtrRegular,
  ClipboardTaskRegular,
  type FluentIcon,
  HandshakeRegular,
  HourglassRegular,
  TableEditRegular,
} from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { typeInWords } from '../../core/task.ts';
import './task.css';

interface TypeWording {
  label: string;
  icon: FluentIcon;
  /** Stands before the originator's name. */
  party: string;
}

const WORDING = new Map<string, Omit<TypeWording, 'label'>>([
  ['request', { icon: ClipboardTaskRegular, party: 'From' }],
  ['meeting', { icon: CalendarLtrRegular, party: 'From' }],
  ['commitment', { icon: HandshakeRegular, party: 'To' }],
  ['waiting', { icon: HourglassRegular, party: 'Waiting for' }],
  ['record-update', { icon: TableEditRegular, party: 'From' }],
  ['plan', { icon: BuildingRegular, party: 'From' }],
]);

export const wordingOf = (type: string): TypeWording => ({
  label: typeInWords(type),
  ...(WORDING.get(type) ?? { icon: ClipboardTaskRegular, party: 'From' }),
});

/** The types that a user can choose from, with any others that are already in use. */
export const typesWith = (...inUse: string[]): string[] => [...new Set([...WORDING.keys(), ...inUse])].filter(Boolean);

export function TypeOptions({ current, others = [] }: { current: string; others?: string[] }): ReactNode {
  return typesWith(...others, current).map((type) => (
    <option key={type} value={type}>
      {wordingOf(type).label}
    </option>
  ));
}

export function TypeTag({ type }: { type: string }): ReactNode {
  const { label, icon: Icon } = wordingOf(type);
  return (
    <span className="tag" data-type={type}>
      <Icon />
      {label}
    </span>
  );
}
