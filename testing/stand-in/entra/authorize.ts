import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { EntraStandIn, EntraUser } from '../entra.ts';

export interface PendingCode {
  user: EntraUser;
  /** The query of the request that it answers. */
  asked: Record<string, string>;
}

function chooser({ users }: EntraStandIn, asked: Record<string, string>): string {
  const links = users.map(({ id, name }) => `<p><a href="?${new URLSearchParams({ ...asked, as: id })}">${name}</a>`);
  return `<!doctype html><title>Sign in</title><h1>Pick an account</h1>${links.join('')}`;
}

/** The authorization code flow of a single-page application. Picking an account stands for the password. */
export const authorize =
  (entra: EntraStandIn): RequestHandler =>
  (request, response) => {
    const asked = request.query as Record<string, string>;
    if (asked.client_id !== entra.clientId) return response.status(400).send('AADSTS700016: No such application.');
    if (!entra.app.redirectUris.includes(asked.redirect_uri ?? '')) {
      return response.status(400).send('AADSTS50011: The redirect URI is not registered.');
    }
    const reply = (fields: Record<string, string>) => {
      const mark = asked.response_mode === 'query' ? '?' : '#';
      response.redirect(`${asked.redirect_uri}${mark}${new URLSearchParams({ ...fields, state: asked.state ?? '' })}`);
    };
    if (asked.code_challenge_method !== 'S256') return reply({ error: 'invalid_request' });
    entra.session = entra.users.find(({ id }) => id === asked.as) ?? entra.session;
    if (!entra.session) {
      return asked.prompt === 'none' ? reply({ error: 'login_required' }) : response.send(chooser(entra, asked));
    }
    const code = randomUUID();
    entra.codes.set(code, { user: entra.session, asked });
    reply({ code });
  };
