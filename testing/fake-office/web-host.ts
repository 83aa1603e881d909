import type { Address, FakeMessage } from './types.ts';

/**
 * The least of Outlook on the web that the real office.js needs in order to start. It runs in the page that frames
 * the pane. The protocol is private, and this follows the version in @microsoft/office-js.
 */
export function answerOfficeJs({ user, message }: { user: Address; message: FakeMessage }): void {
  const GET_BODY = 37;
  const person = ({ displayName, emailAddress }: Address) => ({ name: displayName, address: emailAddress });
  const context = {
    _id: 'radar',
    _appName: 64,
    _appVersion: 16,
    _hostFullVersion: '16.0',
    _appUILocale: 'en-US',
    _dataLocale: 'en-US',
    _docUrl: '',
    _clientMode: 0,
    _settings: {},
    _reason: 'inserted',
    _requirementMatrix: JSON.stringify({ mailbox: 1.5 }),
  };
  const initialData = {
    itemType: 1,
    permissionLevel: 1,
    hostVersion: '16.0',
    id: message.id,
    internetMessageId: message.messageId,
    subject: message.subject,
    from: person(message.from),
    to: message.to.map(person),
    attachments: [],
    userEmailAddress: user.emailAddress,
    userDisplayName: user.displayName,
  };

  addEventListener('message', ({ data, source, origin }) => {
    const request = JSON.parse(data);
    const answers: Record<string, object> = {
      ContextActivationManager_getAppContextAsync: context,
      GetInitialData: initialData,
      ExecuteMethod: request._data?.MethodData?.DispatchId === GET_BODY ? { data: message.html } : { error: true },
    };
    const _data = answers[request._actionName] ?? {};
    const response = { ...request, _messageType: 1, _responseType: 0, _errorCode: 0, _data };
    source?.postMessage(JSON.stringify(response), { targetOrigin: origin });
  });
}

/** Office.js waits for MicrosoftAjax.js, which is in no package. These are the parts that it looks for. */
export function installMicrosoftAjax(): void {
  const nothing = (): void => {};
  const JavaScriptSerializer = { serialize: JSON.stringify };
  Object.assign(Function, { _validateParams: nothing });
  Object.assign(window, {
    Sys: { StringBuilder: nothing, Serialization: { JavaScriptSerializer }, Debug: { trace: nothing } },
    Type: {
      registerNamespace: (name: string) => Reflect.has(window, name) || Reflect.set(window, name, {}),
      registerClass: nothing,
    },
  });
}
