import './types.ts';

/** The bridge through which MSAL reaches Outlook's broker. It runs in the page, and asks the test's `fakeBroker`. */
export function installBridge(): void {
  const listeners: ((response: string) => void)[] = [];

  async function answer(method: string, request: Parameters<Window['fakeBroker']>[1]): Promise<object> {
    if (method === 'GetInitContext') return { success: true, initContext: { sdkName: 'fake', sdkVersion: '1' } };
    const granted = await window.fakeBroker(method, request);
    return granted ? { success: true, ...granted } : { success: false, error: { status: 'USER_INTERACTION_REQUIRED' } };
  }

  Object.assign(window, {
    nestedAppAuthBridge: {
      addEventListener: (_: string, listener: (response: string) => void) => listeners.push(listener),
      async postMessage(message: string) {
        const { method, requestId, tokenParams } = JSON.parse(message);
        const response = { messageType: 'NestedAppAuthResponse', requestId, ...(await answer(method, tokenParams)) };
        for (const listener of listeners) listener(JSON.stringify(response));
      },
    },
  });
}
