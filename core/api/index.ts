import type { z } from 'zod';
import { accessRoutes } from './access.ts';
import { accountRoutes } from './account.ts';
import { actionRoutes } from './actions.ts';
import { adminRoutes } from './admin.ts';
import { briefingRoutes } from './briefings.ts';
import { dialogRoutes } from './dialog.ts';
import { healthRoutes } from './health.ts';
import { historyRoutes } from './history.ts';
import { knowledgeRoutes } from './knowledge.ts';
import { letterRoutes } from './letters.ts';
import { localRoutes } from './local.ts';
import { mailRoutes } from './mail.ts';
import { outlookRoutes } from './outlook.ts';
import { plugInRoutes, specialistRoutes } from './plug-ins.ts';
import { priorityRoutes } from './priorities.ts';
import { registerRoutes } from './registers.ts';
import { replanRoutes } from './replans.ts';
import { ruleRoutes } from './rules.ts';
import { taskRoutes } from './tasks.ts';

/**
 * Every JSON route under `/api/v1`. All need `Authorization: Bearer`.
 * `GET /changes` stands beside them: server-sent events, one whenever the user's data has changed.
 */
export const routes = {
  ...accessRoutes,
  ...accountRoutes,
  ...actionRoutes,
  ...adminRoutes,
  ...healthRoutes,
  ...historyRoutes,
  ...briefingRoutes,
  ...dialogRoutes,
  ...knowledgeRoutes,
  ...letterRoutes,
  ...replanRoutes,
  ...localRoutes,
  ...mailRoutes,
  ...outlookRoutes,
  ...plugInRoutes,
  ...specialistRoutes,
  ...priorityRoutes,
  ...ruleRoutes,
  ...registerRoutes,
  ...taskRoutes,
};

type Routes = typeof routes;
export type RouteName = keyof Routes;

type Part<Name extends RouteName, Key extends string> =
  Routes[Name] extends Record<Key, infer Schema> ? Schema : undefined;

/** What a caller sends and gets. */
export type QueryOf<Name extends RouteName> = z.input<Part<Name, 'query'>>;
export type BodyOf<Name extends RouteName> = z.input<Part<Name, 'body'>>;
export type ReplyOf<Name extends RouteName> = z.output<Routes[Name]['reply']>;

/** What a handler gets, defaults filled in. `id` is the path's `:id`. */
export interface RequestOf<Name extends RouteName> {
  id: string;
  query: z.output<Part<Name, 'query'>>;
  body: z.output<Part<Name, 'body'>>;
  isAdmin(): Promise<boolean>;
}
