import { LockClosedRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { ACTION_KINDS, type Autonomy, type Level } from '../../../core/autonomy.ts';
import type { UserPolicy } from '../../../core/policy.ts';
import { useReply } from '../../api/hooks.ts';
import { KIND_LABELS } from '../../wording/autonomy.ts';
import { counted, percent } from '../../wording/numbers.ts';

/** Undefined while it loads. The server holds the user to it all the same. */
export const usePolicy = (): UserPolicy | undefined => useReply('GET /policy', {}).data;

const listed = (items: string[]): string => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(items);

function capsInWords(caps: Autonomy, when: string): string[] {
  const doing = (level: Level): string | undefined => {
    const kinds = ACTION_KINDS.filter((kind) => caps[kind] === level);
    if (kinds.length === ACTION_KINDS.length) return 'do anything';
    return kinds.length > 0
      ? listed(kinds.map((kind) => KIND_LABELS[kind].replace(/^./, (one) => one.toLowerCase())))
      : undefined;
  };
  const [never, ask] = [doing('never'), doing('ask')];
  return [never && `Radar may not ${never}${when}.`, ask && `Radar must ask before it may ${ask}${when}.`].flatMap(
    (line) => line ?? [],
  );
}

function inWords(policy: UserPolicy): string[] {
  const { minThreshold, skipLabels, skipSenders, skipFolders, specialists, retentionDays, rules } = policy;
  return [
    minThreshold === 'always'
      ? 'You confirm every task.'
      : minThreshold > 0 && `You confirm any task that Radar is less than ${percent(minThreshold)} sure of.`,
    ...capsInWords(policy.maxAutonomy, ''),
    ...capsInWords(policy.outsideAutonomy, ' where someone outside the organisation is involved'),
    skipLabels.length > 0 && `Mail labelled ${listed(skipLabels)} is not read.`,
    skipSenders.length > 0 && `Mail from ${listed(skipSenders)} is not read.`,
    skipFolders.length > 0 && `Mail in the folder ${listed(skipFolders)} is not read.`,
    specialists && 'Radar may handle only some kinds of task.',
    retentionDays && `Closed tasks and Radar’s copies of mail are deleted after ${counted(retentionDays, 'day')}.`,
    rules && 'Your organisation’s rules run beside your own.',
  ].flatMap((line) => line || []);
}

/** All that the organisation has settled, of which some has no control on this page. */
export function PolicySection(): ReactNode {
  const policy = usePolicy();
  const lines = policy ? inWords(policy) : [];
  if (!policy || lines.length === 0) return null;
  return (
    <section className="surface stack" aria-label="Set by your organisation">
      <div>
        <h2>Set by your organisation</h2>
        <p className="quiet">
          Your admin has set these
          {policy.groups.length > 0 && ` for you as a member of ${policy.groups.join(' and ')}`}. You can be stricter,
          but not looser.
        </p>
      </div>
      <ul className="stack locks">
        {lines.map((line) => (
          <li key={line}>
            <LockClosedRegular /> {line}
          </li>
        ))}
      </ul>
    </section>
  );
}
