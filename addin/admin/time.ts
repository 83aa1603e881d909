import type { Instant } from '../../core/time/instant.ts';
import { timeWording } from '../wording/time.ts';

/** An admin need not have a profile, so times are in the computer's zone. */
export const moment = (instant: Instant): string =>
  timeWording(Intl.DateTimeFormat().resolvedOptions(), new Date().toISOString()).moment(instant);
