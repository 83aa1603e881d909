import { type ReactNode, useEffect } from 'react';
import { useReply } from '../api/hooks.ts';
import { linkTo, useAddress } from '../console/address.ts';
import { Centred } from '../shell/mount.tsx';
import { Unloaded } from '../shell/states.tsx';
import { Doorstep } from '../sign-in/doorstep.tsx';
import { useRefusal } from '../sign-in/hooks.ts';
import { auditPage } from './audit.tsx';
import { healthPage } from './health.tsx';
import type { AdminPage } from './page.ts';
import { plugInsPage } from './plug-ins.tsx';
import { policyPage } from './policy/policy.tsx';
import './admin.css';

const PAGES: AdminPage[] = [healthPage, policyPage, plugInsPage, auditPage];

export default function Admin(): ReactNode {
  const { tab } = useAddress();
  const reply = useReply('GET /admin/me', {});
  const refusal = useRefusal(reply);
  const shown = PAGES.find(({ id }) => id === tab) ?? PAGES[0];

  useEffect(() => {
    document.title = `${shown?.title} – Radar admin`;
  }, [shown]);

  if (refusal || !reply.data || !shown)
    return (
      <Centred>{refusal ? <Doorstep refusal={refusal} /> : <Unloaded reply={reply} what="the admin pages" />}</Centred>
    );
  return (
    <div className="console admin">
      <header>
        <div className="masthead">
          <img src="/icon.svg" alt="" width={32} height={32} />
          <strong className="grow">Radar admin</strong>
          <a href={linkTo({ page: 'inbox' })}>Your mailbox</a>
        </div>
        <nav aria-label="Admin pages">
          {PAGES.map((page) => (
            <a
              key={page.id}
              href={linkTo({ page: 'admin', tab: page.id })}
              aria-current={page === shown ? 'page' : undefined}
            >
              {page.title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <div className="sheet stack">
          <shown.View />
        </div>
      </main>
    </div>
  );
}
