/** Users wait in one of two lines, so that no number of imports can take the workers from new mail. */
export const LINES = ['urgent', 'backlog'] as const;
export type Line = (typeof LINES)[number];

export interface Wake {
  userId: string;
  line: Line;
}

export interface Lease {
  /** False once it is lost, as when the database restarts. */
  readonly held: boolean;
  release(): Promise<void>;
}

export interface Listener {
  /** Another process has changed this user's data. */
  onCommit(userId: string): void;
  onWake(line: Line): void;
}

/**
 * How the processes on one database share the work. The queue only says "wake this user": the work itself is in the
 * user's list, so a wake that is lost or repeated does no harm.
 */
export interface Cluster {
  /** Whether other processes take wakes from the same queue. */
  readonly shared: boolean;
  /** A user stands in each line once at most. */
  wake(wakes: Wake[]): Promise<void>;
  /** Tells the workers, this process among them, that a wake in this line has committed. */
  call(line: Line): void;
  /** Takes the users who have waited longest. */
  take(line: Line, most: number): Promise<string[]>;
  /** Null while another process has it. It ends with the process that holds it. */
  lease(name: string): Promise<Lease | null>;
  /** Tells the other processes that a user's data has changed. */
  announce(userId: string): void;
  listen(listener: Listener): void;
  close(): Promise<void>;
}
