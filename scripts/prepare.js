// Builds what is out of date. npm runs this after it installs in a clone, before it packs one, and for a git address.
import { runScript, stop } from './run.js';
import { canBuild, needsBuild } from './state.js';

// For a git address, npm hands --global on to its own install in the clone, which then brings no compiler.
const ADVICE = process.env.npm_config_global
  ? 'npm cannot build a git address with --global. Run "npm pack ADDRESS", and install the file that it makes.'
  : 'Radar is built with its development dependencies. Run "npm ci --include=dev", and then "npm prune --omit=dev" if you like.';

if (needsBuild()) {
  if (!canBuild()) stop(ADVICE);
  console.error('Building.');
  if (!runScript('scripts/build.js', [])) stop('The build failed.');
}
