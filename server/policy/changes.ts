import type { Policy, Terms } from '../../core/policy.ts';

const inWords = (value: unknown): string => {
  if (value === undefined) return 'not set';
  if (Array.isArray(value)) return value.join(', ') || 'none';
  return value && typeof value === 'object'
    ? inWords(
        Object.entries(value)
          .map(([kind, level]) => `${kind} ${level}`)
          .sort(),
      )
    : String(value);
};

function differences(before: Terms, after: Terms): string[] {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((key) => {
    const [from, to] = [inWords(old.get(key)), inWords(now.get(key))];
    if (from === to || key === 'name') return [];
    return key === 'rules' ? 'rules: changed' : `${key}: ${from} → ${to}`;
  });
}

/** How one policy differs from another, a line for each key. */
export function changesBetween({ groups: old = [], ...before }: Policy, { groups = [], ...after }: Policy): string[] {
  const names = new Set([...old, ...groups].map(({ name }) => name));
  const ofGroup = (name: string): string[] => {
    const [from, to] = [old, groups].map((list) => list.find((group) => group.name === name));
    return to ? differences(from ?? {}, to).map((line) => `Group ${name}, ${line}`) : [`Group ${name}: removed`];
  };
  return [...differences(before, after), ...[...names].flatMap(ofGroup)];
}
