import { z } from 'zod';
import { addressSchema } from './properties.ts';

/** What a user can let others do. Each completes "They may …". */
export const RIGHTS = {
  'free-times': 'see when you can meet',
  requests: 'send your Radar requests',
  'task-titles': 'see your task titles',
  confirm: 'confirm tasks for you',
} as const;
export type Right = keyof typeof RIGHTS;
export const rightSchema = z.enum(Object.keys(RIGHTS) as Right[]);

export const CIRCLES = ['colleagues', 'manager', 'team', 'reports'] as const;

/** One line of a user's access policy. Whatever no line grants is refused. */
export const grantSchema = z.strictObject({
  who: z.union(
    [z.enum(CIRCLES), z.strictObject({ person: addressSchema }), z.strictObject({ group: z.string().min(1).max(200) })],
    `Give one of ${CIRCLES.join(', ')}, or a person's address, or a group's name`,
  ),
  may: z.array(rightSchema).max(10),
});
export type Grant = z.infer<typeof grantSchema>;

/** No more than Outlook itself lets colleagues do. */
export const USUAL_GRANTS: Grant[] = [{ who: 'colleagues', may: ['free-times', 'requests'] }];
