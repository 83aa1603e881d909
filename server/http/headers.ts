import type { RequestHandler } from 'express';
import helmet from 'helmet';
import type { SignIn } from '../../core/api/sign-in.ts';

export const OFFICE_JS = 'https://appsforoffice.microsoft.com/lib/1/hosted/office.js';

/** Outlook on the web and the new Outlook for Windows. Microsoft publishes no list. */
const OUTLOOK_ORIGINS = [
  'https://outlook.office.com',
  'https://outlook.office365.com',
  'https://outlook.cloud.microsoft',
  'https://outlook.live.com',
];

/** Office.js loads MicrosoftAjax.js from here on some clients. The rest of that host stays out of bounds. */
const MICROSOFT_AJAX = 'https://ajax.aspnetcdn.com/ajax/3.5/';

export interface PageOptions {
  /** Who may frame the pane. */
  frameAncestors?: string[];
  /** Office.js has another address in some national clouds. */
  officeJs?: URL;
  signIn?: SignIn;
}

function contentPolicy({ signIn }: PageOptions, more: Record<string, string[]> = {}) {
  const directives = {
    defaultSrc: ["'self'"],
    connectSrc: ["'self'", ...(signIn?.way === 'entra' ? [new URL(signIn.authority).origin] : [])],
    styleSrc: ["'self'", "'unsafe-inline'"], // Fluent UI writes its styles at run time.
    imgSrc: ["'self'", 'data:'],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'self'"],
    ...more,
  };
  return { useDefaults: false, directives };
}

/** For the console and the API, which no other site may frame or embed. */
export const ownHeaders = (options: PageOptions): RequestHandler =>
  helmet({ contentSecurityPolicy: contentPolicy(options), strictTransportSecurity: false });

/** For what Outlook loads: the pane, the sign-in dialog and the icons. */
export function outlookHeaders(options: PageOptions): RequestHandler {
  const { officeJs = new URL(OFFICE_JS), frameAncestors = OUTLOOK_ORIGINS } = options;
  return helmet({
    contentSecurityPolicy: contentPolicy(options, {
      scriptSrc: ["'self'", officeJs.origin, MICROSOFT_AJAX],
      // In a host that it does not know, Office.js asks the user through a frame of its own.
      frameSrc: [officeJs.origin],
      frameAncestors,
    }),
    strictTransportSecurity: false,
    xFrameOptions: false,
    // On the web the dialog answers through the window that opened it.
    crossOriginOpenerPolicy: false,
    crossOriginResourcePolicy: { policy: 'cross-origin' },
  });
}
