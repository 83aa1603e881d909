// Runs the built command for `npm start`. npm moves to the package's folder, but the user's paths start from their own.
process.chdir(process.env.INIT_CWD ?? '.');
await import(new URL('../dist/server/cli/main.js', import.meta.url).href);
