import { Input } from '@fluentui/react-components';
import { ChevronLeftRegular, ChevronRightRegular, SearchRegular } from '@fluentui/react-icons';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../shell/icon-button.tsx';
import { type Address, amend, useAddress } from './address.ts';
import './list.css';

export const PAGE_SIZE = 50;
const TYPING_PAUSE_MS = 250;

export const offsetOf = (address: Address): number => Math.max(0, Number.parseInt(address.offset ?? '', 10) || 0);

/** Narrows the list, which then starts again from its top. */
export const filterBy = (filters: Address): void => amend({ ...filters, offset: undefined });

export function Search({ label }: { label: string }): ReactNode {
  const { search = '' } = useAddress();
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === search) setTyped(null);

  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => filterBy({ search: typed }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <Input
      className="search"
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      contentBefore={<SearchRegular />}
      value={typed ?? search}
      onChange={(_, { value }) => setTyped(value)}
    />
  );
}

function Pager({ total }: { total: number }): ReactNode {
  const offset = offsetOf(useAddress());
  const end = Math.min(offset + PAGE_SIZE, total);
  const turnTo = (first: number): void => amend({ offset: first > 0 ? String(first) : undefined });

  // Closing the last task of the last page leaves that page empty.
  useEffect(() => {
    if (offset > 0 && offset >= total) amend({ offset: undefined });
  }, [offset, total]);

  if (total <= PAGE_SIZE && offset === 0) return null;
  return (
    <div className="pager row">
      <span className="quiet small grow">
        {(offset + 1).toLocaleString()}–{end.toLocaleString()} of {total.toLocaleString()}
      </span>
      <IconButton
        icon={ChevronLeftRegular}
        label="Previous page"
        disabled={offset === 0}
        onClick={() => turnTo(offset - PAGE_SIZE)}
      />
      <IconButton icon={ChevronRightRegular} label="Next page" disabled={end === total} onClick={() => turnTo(end)} />
    </div>
  );
}

/** Up and down move between the rows' links, and take an open detail along. */
function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const links = [...event.currentTarget.querySelectorAll('a')];
  const next = links[links.findIndex((link) => link.closest('li')?.matches(':focus-within')) + step];
  next?.focus();
  if (links.some((link) => link.ariaCurrent)) next?.click();
}

function revealOpenRow(rows: HTMLElement | null): void {
  rows?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
}

interface RowsProps<Item> {
  label: string;
  items: Item[];
  total: number;
  openId: string | undefined;
  /** The whole list is one stop for the Tab key, so every other row takes `tabIndex={-1}`. */
  children(item: Item, isTabStop: boolean): ReactNode;
}

/** One page of links, and the way to the others. */
export function Rows<Item extends { id: string }>({
  label,
  items,
  total,
  openId,
  children,
}: RowsProps<Item>): ReactNode {
  const offset = offsetOf(useAddress());
  const tabStop = items.find(({ id }) => id === openId) ?? items[0];
  return (
    <>
      <ul key={offset} ref={revealOpenRow} className="rows" aria-label={label} onKeyDown={moveByArrow}>
        {items.map((item) => children(item, item === tabStop))}
      </ul>
      <Pager total={total} />
    </>
  );
}

interface DetailProps {
  title: string;
  className: string;
  children: ReactNode;
}

/** The open row, beside the list or, on a narrow screen, in its place. */
export function Detail({ title, className, children }: DetailProps): ReactNode {
  const detail = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const list = detail.current?.previousElementSibling;
    const link = document.activeElement;
    // The rows grow taller as the list narrows.
    if (list instanceof HTMLElement) revealOpenRow(list);
    if (list?.clientWidth === 0) detail.current?.focus();
    return () => {
      if (link instanceof HTMLAnchorElement && document.activeElement === document.body) link.focus();
    };
  }, []);

  return (
    <div ref={detail} className={`detail ${className}`} tabIndex={-1}>
      <h1 className="visually-hidden">{title}</h1>
      {children}
    </div>
  );
}
