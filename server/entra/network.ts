import { createSecureContext, rootCertificates } from 'node:tls';
import { type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import { readAuthorities } from './credentials.ts';
import { EntraFailure } from './failures.ts';
import type { ConnectedSettings } from './settings.ts';

const TIMEOUT = 20_000;

export interface JsonReply {
  status: number;
  headers: Record<string, string>;
  /** Undefined when it is not JSON, as a proxy's error page is not. */
  body: unknown;
}

/** The innermost code, such as ECONNREFUSED. Messages are left out, since one may hold the proxy's password. */
function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error.name === 'TimeoutError') return 'no answer in time';
  return codeOf(error.cause) ?? ('code' in error && typeof error.code === 'string' ? error.code : undefined);
}

/** The one way out for sign-in, signing keys and Graph, so that all three use the proxy and the private CAs. */
export class Network {
  readonly dispatcher: Dispatcher;

  constructor({ variables }: ConnectedSettings) {
    const authorities = readAuthorities(variables);
    // Made once: reading the roots takes as long as dozens of requests.
    const tls = authorities
      ? { secureContext: createSecureContext({ ca: [...rootCertificates, authorities] }) }
      : undefined;
    this.dispatcher = new EnvHttpProxyAgent({
      httpProxy: '',
      httpsProxy: variables.HTTPS_PROXY ?? '',
      noProxy: variables.NO_PROXY ?? '',
      connect: tls,
      requestTls: tls,
      proxyTls: tls,
    });
  }

  /** Follows no redirect, which could carry a secret elsewhere. */
  async json(url: string, request: RequestInit = {}): Promise<JsonReply> {
    try {
      const signal = AbortSignal.timeout(TIMEOUT);
      const reply = await fetch(url, { ...request, dispatcher: this.dispatcher, redirect: 'manual', signal });
      const body = await reply.json().catch(() => undefined);
      return { status: reply.status, headers: Object.fromEntries(reply.headers), body };
    } catch (error) {
      const code = codeOf(error) ?? 'no connection';
      const advice = /CERT|SIGNATURE/.test(code)
        ? 'Its certificate is not trusted: name a private CA in RADAR_CA_FILE.'
        : 'Check the address, the firewall and HTTPS_PROXY.';
      throw new EntraFailure('outage', `Radar cannot reach ${new URL(url).host} (${code}). ${advice}`);
    }
  }
}
