import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import express, { Router } from 'express';
import { PANE_PATH } from '../outlook/manifest.ts';
import { OFFICE_JS, outlookHeaders, type PageOptions } from './headers.ts';

/** The pages that run Office.js, and the icons that Outlook shows. */
export function outlookPages(folder: string, options: PageOptions): Router {
  const headers = outlookHeaders(options);
  // Classic Outlook shows no icon that it may not cache.
  const router = Router().use('/icons', headers, express.static(join(folder, 'icons'), { maxAge: '1d' }));
  for (const path of [PANE_PATH, '/sign-in.html']) {
    router.get(path, headers, async (_, response) => {
      const page = await readFile(join(folder, path), 'utf8');
      response
        .set('Cache-Control', 'no-cache')
        .send(page.replace(OFFICE_JS, () => options.officeJs?.href ?? OFFICE_JS));
    });
  }
  return router;
}
