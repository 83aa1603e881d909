import { TableEditRegular } from '@fluentui/react-icons';
import { lazy, Suspense } from 'react';
import type { Page } from '../page.ts';

const Registers = lazy(() => import('./registers.tsx'));

export const registersPage: Page = {
  id: 'registers',
  title: 'Registers',
  icon: TableEditRegular,
  View: () => (
    <Suspense>
      <Registers />
    </Suspense>
  ),
};
