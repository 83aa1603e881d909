import { ScriptRegular } from '@fluentui/react-icons';
import { lazy, Suspense } from 'react';
import type { Page } from '../page.ts';

const Rules = lazy(() => import('./rules.tsx'));

export const rulesPage: Page = {
  id: 'rules',
  title: 'Rules',
  icon: ScriptRegular,
  View: () => (
    <Suspense>
      <Rules />
    </Suspense>
  ),
};
