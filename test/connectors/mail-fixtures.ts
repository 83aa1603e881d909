const DEFAULTS = {
  From: 'Ada Byrne <Ada@north.example>',
  To: 'bo@south.example',
  Subject: 'Plans',
  Date: 'Tue, 9 Mar 2027 10:00:00 -0500',
  'Message-ID': '<1@north.example>',
};

/** A MIME entity. A header whose value is undefined is left out. */
export function entity(headers, body: string | Buffer = '') {
  const lines = Object.entries(headers).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${value}\r\n`,
  );
  return Buffer.concat([Buffer.from(`${lines.join('')}\r\n`), Buffer.from(body)]);
}

export const eml = (headers = {}, body: string | Buffer = 'Hello\r\n') => entity({ ...DEFAULTS, ...headers }, body);

export const part = (type, body, headers = {}) => entity({ 'Content-Type': type, ...headers }, body);

export function multipart(subtype, parts, boundary = 'edge') {
  const body = `${parts.map((one) => `--${boundary}\r\n${one}\r\n`).join('')}--${boundary}--\r\n`;
  return eml({ 'Content-Type': `multipart/${subtype}; boundary=${boundary}` }, body);
}

export const calendar = (eventLines, before = ['METHOD:REQUEST']) =>
  ['BEGIN:VCALENDAR', ...before, 'BEGIN:VEVENT', 'UID:u1', ...eventLines, 'END:VEVENT', 'END:VCALENDAR'].join('\r\n');
