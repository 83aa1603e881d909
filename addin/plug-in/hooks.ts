import type { SchemaField, SpecialistView } from '../../core/api/plug-ins.ts';
import { useReply } from '../api/hooks.ts';

export interface Serving {
  /** False until the list has loaded. */
  known: boolean;
  /** Who has a task of this type, or would get it. */
  specialistFor(type: string): SpecialistView | undefined;
  fieldsFor(type: string): SchemaField[];
  /** The types of the plug-ins that the user has on. */
  plugInTypes: string[];
}

export function useServing(task: { type: string; specialist?: string | null }): Serving {
  const { data } = useReply('GET /specialists', {});
  const { specialists = [], types = [] } = data ?? {};
  function specialistFor(type: string): SpecialistView | undefined {
    const name = (type === task.type && task.specialist) || types.find((served) => served.type === type)?.picked;
    return specialists.find((specialist) => specialist.name === name);
  }
  return {
    known: data !== undefined,
    specialistFor,
    fieldsFor: (type) => specialistFor(type)?.plugIn?.taskFields ?? [],
    plugInTypes: types.map(({ type }) => type).filter((type) => specialistFor(type)?.plugIn),
  };
}
