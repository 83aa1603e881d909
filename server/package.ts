import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const PACKAGE_NAME = 'radar-assistant';

/** The same whether this runs from its source or from `dist`. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve(`${PACKAGE_NAME}/package.json`));

export const builtFile = (path: string): string => join(PACKAGE_ROOT, 'dist', path);
