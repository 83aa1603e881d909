/** Whom a bearer token speaks for: a user, or the app alone. */
export type Caller = ({ userId: string } | { app: true }) & { permissions: readonly string[] };

/** Null refuses the token with 401. */
export type Identify = (token: string) => Caller | null | Promise<Caller | null>;
