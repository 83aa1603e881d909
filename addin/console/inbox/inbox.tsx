import { Avatar, Select } from '@fluentui/react-components';
import { EyeOffRegular, MailInboxRegular, SearchRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { MessageRow } from '../../../core/api/mail.ts';
import { useReply } from '../../api/hooks.ts';
import { useSession } from '../../shell/session.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { TypeTag } from '../../task/types.tsx';
import { linkTo, useAddress } from '../address.ts';
import { Detail, filterBy, offsetOf, PAGE_SIZE, Rows, Search } from '../list.tsx';
import type { Page } from '../page.ts';
import { namesOf, OpenMessage } from './message.tsx';
import './inbox.css';

const FOLDERS = [
  { folder: 'inbox', label: 'Inbox' },
  { folder: 'sent', label: 'Sent' },
  { folder: 'filed', label: 'Filed' },
] as const;

const FILTERS = [
  { only: 'with-tasks', label: 'With tasks' },
  { only: 'not-analysed', label: 'Not analysed' },
] as const;

function Row({ message, isTabStop }: { message: MessageRow; isTabStop: boolean }): ReactNode {
  const { time } = useSession();
  const address = useAddress();
  const sent = message.folder === 'sent' && message.to.length > 0;
  const people = sent ? message.to : [message.from];

  return (
    <li>
      <a
        className="mail-row"
        href={linkTo({ ...address, message: message.id })}
        aria-current={message.id === address.message || undefined}
        tabIndex={isTabStop ? 0 : -1}
      >
        <Avatar name={namesOf(people.slice(0, 1))} color="colorful" aria-hidden />
        <strong className="who clip">{`${sent ? 'To: ' : ''}${namesOf(people)}`}</strong>
        <span className="what">
          <span className="clip">{message.subject || '(no subject)'}</span>
          <span className="clip quiet">{message.preview}</span>
        </span>
        <span className="types">
          {[...new Set(message.taskTypes)].map((type) => (
            <TypeTag key={type} type={type} />
          ))}
          {message.needsReview && <span className="to-confirm">To confirm</span>}
          {message.status === 'not-analysed' && (
            <span className="tag">
              <EyeOffRegular />
              Not analysed
            </span>
          )}
        </span>
        <time className="quiet small" dateTime={message.sentAt}>
          {time.brief(message.sentAt)}
        </time>
      </a>
    </li>
  );
}

function NoMail({ filtered }: { filtered: boolean }): ReactNode {
  const { imap } = useSession();
  return filtered ? (
    <Empty icon={SearchRegular} title="No mail matches">
      Try other words, or <a href={linkTo({ page: 'inbox' })}>show all mail</a>.
    </Empty>
  ) : (
    <Empty icon={MailInboxRegular} title="No mail yet">
      {imap ? (
        'Radar reads the last 14 days of your mailbox, and new mail as it comes.'
      ) : (
        <>
          Start Radar with the path of an export of your mailbox, or run <code>radar connect</code>
        </>
      )}
    </Empty>
  );
}

function Inbox(): ReactNode {
  const address = useAddress();
  const { search, message: openId } = address;
  const folder = FOLDERS.find((one) => one.folder === address.folder)?.folder;
  const only = FILTERS.find((one) => one.only === address.only)?.only;
  const query = { folder, only, search, offset: offsetOf(address), limit: PAGE_SIZE };
  const reply = useReply('GET /messages', { query }, { keepPrevious: true });

  return (
    <div className="split inbox">
      <div className="list surface">
        <div className="list-head">
          <h1>Mail</h1>
          <Search label="Search mail" />
          <Select aria-label="Folder" value={folder ?? ''} onChange={(_, { value }) => filterBy({ folder: value })}>
            <option value="">All folders</option>
            {FOLDERS.map((one) => (
              <option key={one.folder} value={one.folder}>
                {one.label}
              </option>
            ))}
          </Select>
          <Select aria-label="Show" value={only ?? ''} onChange={(_, { value }) => filterBy({ only: value })}>
            <option value="">All mail</option>
            {FILTERS.map((one) => (
              <option key={one.only} value={one.only}>
                {one.label}
              </option>
            ))}
          </Select>
        </div>
        <Loaded reply={reply} what="your mail">
          {({ messages, total }) =>
            total === 0 ? (
              <NoMail filtered={Boolean(folder || only || search)} />
            ) : (
              <>
                <div className="mail-row columns quiet small" aria-hidden>
                  <span className="who">From</span>
                  <span className="what">Subject</span>
                  <span className="types">Tasks</span>
                  <time>Date</time>
                </div>
                <Rows label="Messages" items={messages} total={total} openId={openId}>
                  {(message, isTabStop) => <Row key={message.id} message={message} isTabStop={isTabStop} />}
                </Rows>
              </>
            )
          }
        </Loaded>
      </div>
      {openId && (
        <Detail title="Open message" className="reading">
          <OpenMessage key={openId} id={openId} />
        </Detail>
      )}
    </div>
  );
}

export const inboxPage: Page = { id: 'inbox', title: 'Inbox', icon: MailInboxRegular, View: Inbox };
