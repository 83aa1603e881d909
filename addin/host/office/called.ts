/** An Office.js call as a promise. Some throw at once instead of reporting failure, and that rejects too. */
export const called = <Value>(start: (done: (result: Office.AsyncResult<Value>) => void) => void): Promise<Value> =>
  new Promise((resolve, reject) =>
    start(({ status, value, error }) =>
      status === Office.AsyncResultStatus.Succeeded
        ? resolve(value)
        : reject(new Error(`Outlook says: ${error.message}`)),
    ),
  );

export const supports = (version: string): boolean => Office.context.requirements.isSetSupported('Mailbox', version);
