import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runTool } from './run.js';

// Cleaning first keeps the output of deleted files out of the package.
rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
const built =
  runTool('typescript', 'tsc', []) &&
  runTool('typescript', 'tsc', ['-p', 'testing']) &&
  runTool('vite', 'vite', ['build', '--config', 'addin/vite.config.ts', '--logLevel', 'warn']);
if (!built) process.exit(1);
chmodSync(join(ROOT, 'dist/server/cli/main.js'), 0o755);
writeFileSync(join(ROOT, 'dist/.built'), '');
