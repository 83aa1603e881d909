import { CounterBadge, Menu, MenuItemLink, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import { MoreHorizontalRegular } from '@fluentui/react-icons';
import { type ReactNode, useSyncExternalStore } from 'react';
import { useSession } from '../shell/session.ts';
import { linkTo } from './address.ts';
import type { Page } from './page.ts';

/** As in `console.css`, where the rail moves to the bottom. */
const NARROW = 720;
const LINK = { width: 60, height: 56 };
const HEADER_HEIGHT = 96;
/** However tall the window, a longer rail is hard to take in. */
const MOST_PLACES = 9;

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

const placesInRail = (): number =>
  Math.max(2, Math.floor(innerWidth < NARROW ? innerWidth / LINK.width : (innerHeight - HEADER_HEIGHT) / LINK.height));

function Waiting({ pages }: { pages: Page[] }): ReactNode {
  const session = useSession();
  const count = pages.reduce((total, page) => total + (page.waiting?.(session) ?? 0), 0);
  return count > 0 && <CounterBadge count={count} size="small" />;
}

function More({ pages, shown }: { pages: Page[]; shown: Page }): ReactNode {
  return (
    <Menu inline positioning={{ position: 'above', align: 'end', offset: 8, strategy: 'fixed' }}>
      <MenuTrigger disableButtonEnhancement>
        <button type="button" aria-current={pages.includes(shown) || undefined}>
          <MoreHorizontalRegular />
          More
          <Waiting pages={pages} />
        </button>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {pages.map((page) => (
            <MenuItemLink
              key={page.id}
              href={linkTo({ page: page.id })}
              icon={<page.icon />}
              aria-current={page === shown ? 'page' : undefined}
            >
              <span className="row">
                {page.title} <Waiting pages={[page]} />
              </span>
            </MenuItemLink>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}

/** The links to the console's pages. Those for which there is no room are under "More". */
export function Rail({ pages, shown }: { pages: Page[]; shown: Page }): ReactNode {
  const places = Math.min(useSyncExternalStore(onResize, placesInRail), MOST_PLACES);
  const fitting = pages.length <= places ? pages.length : places - 1;
  return (
    <nav className="rail" aria-label="Pages">
      {pages.slice(0, fitting).map((page) => (
        <a key={page.id} href={linkTo({ page: page.id })} aria-current={page === shown ? 'page' : undefined}>
          <page.icon />
          {page.title}
          <Waiting pages={[page]} />
        </a>
      ))}
      {fitting < pages.length && <More pages={pages.slice(fitting)} shown={shown} />}
    </nav>
  );
}
