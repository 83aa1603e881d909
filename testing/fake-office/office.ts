import type { Address, FakeClient, FakeMessage, FakeOutlook } from './types.ts';

/** Runs in the page in place of office.js, so it may use nothing from outside itself. It keeps Office's traps. */
export function installOffice(client: FakeClient): void {
  const handlers = new Map<unknown, (event?: unknown) => void>();
  const forms: FakeOutlook['forms'] = [];
  const onPhone = client.hostName === 'OutlookIOS';
  let open = client.open;
  let held: (() => void)[] | null = null;

  function needs(set: number, phones = true): void {
    if (set > client.mailboxSet || (onPhone && !phones)) throw new Error('This client does not support the call.');
  }

  /** A call that answers later, about the message that is open by then. */
  const answering =
    <Value>(set: number, read: (message: FakeMessage) => Value) =>
    (...parameters: unknown[]): void => {
      needs(set);
      const done = parameters.at(-1) as (result: object) => void;
      const answer = (): void =>
        done(open ? { status: 'succeeded', value: read(open) } : { status: 'failed', error: { message: 'No item.' } });
      if (held) held.push(answer);
      else setTimeout(answer);
    };

  const opening =
    (form: string, set: number, keys?: string[]) =>
    (data: string | object): void => {
      needs(set, false);
      if (JSON.stringify(data).length > 32 * 1024) throw new Error('The body is too long.');
      const unknown = keys && Object.keys(data).find((key) => !keys.includes(key));
      if (unknown) throw new Error(`Unknown key ${unknown}.`);
      forms.push({ form, item: open?.id, data });
    };

  const named = ({ displayName, emailAddress }: Address): string => `${displayName} <${emailAddress}>`;
  const headersOf = ({ messageId, from, to, subject }: FakeMessage): string =>
    [
      ...(messageId ? [`Message-ID: ${messageId}`] : []),
      `Date: ${new Date().toUTCString()}`,
      `From: ${named(from)}`,
      `To: ${to.map(named).join(', ')}`,
      `Subject: ${subject}`,
      'Content-Type: text/html; charset=utf-8',
    ].join('\r\n');
  const base64 = (text: string): string => btoa(String.fromCharCode(...new TextEncoder().encode(text)));

  const inBothModes = ({ sharedBy }: FakeMessage) =>
    ({
      itemType: 'message',
      body: { getAsync: answering(3, ({ html }) => html) } as Office.Body,
      ...(sharedBy && { getSharedPropertiesAsync: answering(8, () => ({ owner: sharedBy })) }),
    }) satisfies Partial<Office.MessageRead>;

  const readItem = (message: FakeMessage): Partial<Office.MessageRead> => ({
    ...inBothModes(message),
    itemId: message.id,
    internetMessageId: message.messageId,
    subject: message.subject,
    from: message.from as Office.EmailAddressDetails,
    to: message.to as Office.EmailAddressDetails[],
    cc: message.cc as Office.EmailAddressDetails[],
    dateTimeCreated: new Date(),
    attachments: message.attachmentBytes
      ? [
          {
            name: 'scan.pdf',
            contentType: 'application/pdf',
            size: message.attachmentBytes,
          } as Office.AttachmentDetails,
        ]
      : [],
    getAllInternetHeadersAsync: answering(8, headersOf),
    getAsFileAsync: answering(14, (now) => base64(`${headersOf(now)}\r\n\r\n${now.html}`)),
    displayReplyForm: opening('reply', 1),
    displayReplyAllForm: opening('reply-all', 1),
  });

  const composeItem = (message: FakeMessage): Partial<Office.MessageCompose> => ({
    ...inBothModes(message),
    subject: { getAsync: answering(1, ({ subject }) => subject) } as Office.Subject,
    to: { getAsync: answering(1, ({ to }) => to) } as Office.Recipients,
    cc: { getAsync: answering(1, ({ cc }) => cc) } as Office.Recipients,
    getSelectedDataAsync: answering(2, ({ selectedText }) => ({ data: selectedText ?? '', sourceProperty: 'body' })),
  });

  const appointmentKeys = ['requiredAttendees', 'optionalAttendees', 'resources', 'start', 'end'];
  const mailbox = {
    get item() {
      return (open && (open.compose ? composeItem(open) : readItem(open))) as Office.Mailbox['item'];
    },
    userProfile: { ...client.user, timeZone: 'Eastern Standard Time' } as Office.UserProfile,
    diagnostics: { hostName: client.hostName } as Office.Diagnostics,
    addHandlerAsync(event: unknown, handler: (event?: unknown) => void) {
      needs(event === 'officeThemeChanged' ? 14 : 5);
      handlers.set(event, handler);
    },
    displayNewMessageForm: opening('message', 6, ['toRecipients', 'ccRecipients', 'subject', 'htmlBody']),
    displayNewAppointmentForm: opening('appointment', 1, [...appointmentKeys, 'subject', 'location', 'body']),
  } satisfies Partial<Office.Mailbox>;

  const ui = {
    displayDialogAsync(address: string, ...parameters: unknown[]) {
      const popup = window.open(address);
      const dialog = {
        close: () => popup?.close(),
        addEventHandler(event, handler) {
          if (String(event) !== 'dialogMessageReceived') return;
          addEventListener(
            'message',
            ({ data, origin, source }) => source === popup && handler({ message: data, origin }),
          );
        },
      } satisfies Partial<Office.Dialog>;
      (parameters.at(-1) as (result: object) => void)({ status: 'succeeded', value: dialog });
    },
    messageParent: (message: string) => window.opener.postMessage(message, location.origin),
  } satisfies Partial<Office.UI>;

  const requirements: Office.RequirementSetSupport = {
    isSetSupported: (name, version) =>
      name === 'Mailbox' ? Number(String(version).split('.')[1]) <= client.mailboxSet : client.nestedAppAuth,
  };

  // Outlook's theme has colours, and never `isDarkTheme`.
  const themeOf = (bodyBackgroundColor?: string) => (bodyBackgroundColor ? { bodyBackgroundColor } : undefined);

  Object.assign(history, { pushState: null, replaceState: null });
  Object.assign(window, {
    Office: {
      onReady: async () => ({ host: 'Outlook' }),
      context: { mailbox, ui, requirements, displayLanguage: 'en-GB', officeTheme: themeOf(client.background) },
      AsyncResultStatus: { Succeeded: 'succeeded', Failed: 'failed' },
      CoercionType: { Html: 'html', Text: 'text' },
      MailboxEnums: { ItemType: { Message: 'message', Appointment: 'appointment' } },
      EventType: {
        ItemChanged: 'olkItemSelectedChanged',
        OfficeThemeChanged: 'officeThemeChanged',
        DialogMessageReceived: 'dialogMessageReceived',
        DialogEventReceived: 'dialogEventReceived',
      },
    },
  });

  window.fakeOutlook = {
    forms,
    select(message) {
      open = message;
      setTimeout(() => handlers.get('olkItemSelectedChanged')?.());
    },
    type(changes) {
      open &&= { ...open, ...changes };
    },
    setTheme: (background) => handlers.get('officeThemeChanged')?.({ officeTheme: themeOf(background) }),
    hold() {
      held = [];
    },
    held: () => held?.length ?? 0,
    release() {
      const answers = held ?? [];
      held = null;
      for (const answer of answers) answer();
    },
  };
}
