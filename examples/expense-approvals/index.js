import { definePlugIn } from 'radar-assistant';
import { approvals } from './approvals.js';
import { findClaim } from './find-claim.js';
import { settings } from './schemas.js';

export default definePlugIn({ settings, extract: findClaim, specialist: approvals });
