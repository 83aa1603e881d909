import { allowsFeature, type FeatureName, GRAPH_FEATURES } from '../built-ins.ts';
import type { Plan } from './settings.ts';

export interface Permission {
  name: string;
  /** Completes "Radar needs it to …". */
  purpose: string;
  /** Exchange can grant it for the group's mailboxes alone. Granted in Entra, it would cover every mailbox. */
  throughExchange: boolean;
}

type Choice = Pick<Plan, 'features' | 'groupId'>;

/** What sign-in itself needs, whichever features are on. */
const FOR_SIGN_IN = {
  delegated: {
    openid: 'sign users in',
    profile: 'sign users in',
    offline_access: 'read new mail while Outlook is closed',
    'User.Read': "read the user's name and addresses",
  },
  application: {
    'GroupMember.Read.All': "list the group's members",
    'User.Read.All': "read the members' names and addresses",
  },
};

export const isMailboxPermission = (name: string): boolean => /^(Mail|MailboxSettings|Calendars)\./.test(name);

export function permissionOf(feature: FeatureName, { groupId }: Choice): string {
  const { delegated, application } = GRAPH_FEATURES[feature];
  // Exchange has no role as narrow as Calendars.ReadBasic.
  return groupId ? application.replace('Calendars.ReadBasic', 'Calendars.Read') : delegated;
}

/** The fewest permissions that serve the chosen features: one that another includes is left out. */
export function permissionsFor(choice: Choice): Permission[] {
  const purposes = new Map(Object.entries<string>(FOR_SIGN_IN[choice.groupId ? 'application' : 'delegated']));
  const candidates = [...purposes.keys(), ...choice.features.map((feature) => permissionOf(feature, choice))];
  for (const feature of choice.features) {
    const own = permissionOf(feature, choice);
    const name = candidates.find((other) => other !== own && allowsFeature([other], feature)) ?? own;
    purposes.set(name, [purposes.get(name), GRAPH_FEATURES[feature].purpose].filter(Boolean).join('; '));
  }
  return [...purposes].map(([name, purpose]) => ({
    name,
    purpose,
    throughExchange: Boolean(choice.groupId) && isMailboxPermission(name),
  }));
}

/** What the connector may use. A permission that is held, but whose feature is off, is not among them. */
export const usable = (held: readonly string[], choice: Choice): string[] =>
  choice.features.filter((feature) => allowsFeature(held, feature)).map((feature) => permissionOf(feature, choice));
