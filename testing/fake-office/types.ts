export interface Address {
  displayName: string;
  emailAddress: string;
}

/** A message in the fake Outlook. */
export interface FakeMessage {
  id: string;
  /** Absent on mail that was sent a moment ago. */
  messageId?: string;
  subject: string;
  from: Address;
  to: Address[];
  cc: Address[];
  html: string;
  /** It is being written. */
  compose?: boolean;
  selectedText?: string;
  /** The owner of the shared mailbox that it lies in. */
  sharedBy?: string;
  attachmentBytes?: number;
}

export interface FakeClient {
  /** The highest Mailbox requirement set, such as 14 for 1.14. Anything newer throws. */
  mailboxSet: number;
  hostName: 'OutlookWebApp' | 'Outlook' | 'OutlookIOS';
  nestedAppAuth: boolean;
  user: Address;
  background?: string;
  open: FakeMessage | null;
}

/** What a test can do to the fake, as `window.fakeOutlook` in the pane's frame. */
export interface FakeOutlook {
  select(message: FakeMessage | null): void;
  /** Changes the open draft, which fires no event. */
  type(changes: Partial<FakeMessage>): void;
  setTheme(background: string): void;
  /** Keeps Outlook's answers back until `release`. They are then about whatever is open, as in Outlook. */
  hold(): void;
  release(): void;
  held(): number;
  /** The forms that were opened. */
  forms: { form: string; item?: string; data: unknown }[];
}

/** What Outlook's broker gives for nested app authentication, or null when the user must be asked first. */
export type Broker = (
  method: string,
  request: { scope: string; claims?: string },
) => Promise<{ token: object; account: object } | null>;

declare global {
  interface Window {
    fakeOutlook: FakeOutlook;
    fakeBroker: Broker;
  }
}
