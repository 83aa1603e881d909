import type { Fact, Relation } from '../../core/knowledge.ts';
import { type Conclusion, type World, wordsOf } from './world.ts';

export interface Inference extends Conclusion {
  property: 'relation' | 'timeZone' | 'building' | 'holidays' | 'nearness';
}

const RELATIONS: Partial<Record<Relation, string>> = {
  manager: 'Your manager',
  report: 'Reports to you',
  teammate: 'Your teammate',
};

function relationOf(email: string, world: World): Inference[] {
  const [relation, level] = [world.relationTo(email), world.managers.indexOf(email)];
  if (level >= 0) {
    const value = level < 3 ? `Your ${'manager’s '.repeat(level)}manager` : `A manager ${level + 1} levels above you`;
    return [{ property: 'relation', value, from: world.chain.slice(0, level + 1) }];
  }
  const [value, theirs] = [RELATIONS[relation], world.sheet.best(email, 'manager')];
  if (!value || !theirs) return [];
  return [{ property: 'relation', value, from: [...(relation === 'teammate' ? world.chain.slice(0, 1) : []), theirs] }];
}

export function inferredOfPerson(email: string, world: World): Inference[] {
  const inherited = (['timeZone', 'building'] as const).flatMap((property) => {
    const conclusion = world.inherited(email, property);
    return conclusion ? [{ property, ...conclusion }] : [];
  });
  const holidays = world.groupsOf(email).flatMap((membership): Inference[] => {
    const days = world.sheet.best(membership.about, 'holidays');
    return days ? [{ property: 'holidays', value: [days.value].flat().join(', '), from: [membership, days] }] : [];
  });
  return [...relationOf(email, world), ...inherited, ...holidays];
}

export function inferredOfRoom(email: string, world: World): Inference[] {
  const { sheet, me } = world;
  const [mine, its] = [world.profile(me.email).building, sheet.best(email, 'building')];
  if (!mine || !its || wordsOf(mine).join() !== wordsOf(String(its.value)).join()) return [];
  const basis: Fact[] = world.inherited(me.email, 'building')?.from ?? [sheet.best(me.email, 'building') ?? []].flat();
  return [{ property: 'nearness', value: 'In your building', from: [...basis, its] }];
}
