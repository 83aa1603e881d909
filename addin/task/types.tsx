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
import './task.css';

interface TypeWording {
  label: string;
  icon: FluentIcon;
  /** Stands before the originator's name. */
  party: string;
}

const WORDING = new Map<string, TypeWording>([
  ['request', { label: 'Request', icon: ClipboardTaskRegular, party: 'From' }],
  ['meeting', { label: 'Meeting', icon: CalendarLtrRegular, party: 'From' }],
  ['commitment', { label: 'Promise', icon: HandshakeRegular, party: 'To' }],
  ['waiting', { label: 'Waiting', icon: HourglassRegular, party: 'Waiting for' }],
  ['record-update', { label: 'Record', icon: TableEditRegular, party: 'From' }],
  ['plan', { label: 'Room plan', icon: BuildingRegular, party: 'From' }],
]);

/** A plug-in's own type is shown by its name. */
export const wordingOf = (type: string): TypeWording =>
  WORDING.get(type) ?? {
    label: type.charAt(0).toUpperCase() + type.slice(1).replaceAll('-', ' '),
    icon: ClipboardTaskRegular,
    party: 'From',
  };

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
