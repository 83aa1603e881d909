// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { runScript, stop } from './run.js';
import { needsInstall } from './state.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) stop(`Radar needs Node.js 20.19 or later. This is ${process.version}.`);

if (needsInstall()) {
  console.error('Installing. The first time this takes a few minutes.');
  const npm = process.env.npm_execpath ?? stop('Run this through npm, as in "npm start".');
  if (!runScript(npm, ['ci', '--include=dev', '--no-audit', '--no-fund'])) stop('The installation failed.');
}
await import('./prepare.js');
