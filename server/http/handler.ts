import type { ReplyOf, RequestOf, RouteName } from '../../core/api/index.ts';
import type { Admin } from '../admin/admin.ts';
import type { Space } from '../space.ts';

/** A handler gets only the caller's own space, so it cannot answer with anyone else's data. Under `/admin` it gets none. */
export type Handler<Name extends RouteName> = (
  request: RequestOf<Name>,
  caller: Name extends `${string} /admin/${string}` ? Admin : Space,
) => Promise<ReplyOf<Name>>;

/** One handler for each route of a table in `core/api`. */
export type Handlers<Table> = { [Name in keyof Table & RouteName]: Handler<Name> };

/** For a route that has nothing to say but that it worked. */
export const done = (): Record<string, never> => ({});
