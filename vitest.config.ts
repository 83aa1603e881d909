import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const contract = new URL('core/plug-in.ts', import.meta.url);
const graphSchema = new URL('../shared/microsoft/graph-schema/graph-v1.0-subset.json', import.meta.url);

export default defineConfig({
  // The examples import the package by its name.
  resolve: { alias: [{ find: /^radar-assistant$/, replacement: fileURLToPath(contract) }] },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // No test replaces a module, so files can share what is loaded, the model above all.
    isolate: false,
    maxWorkers: Math.min(availableParallelism(), 4),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // A developer's own database is never the tests'.
    env: { DATABASE_URL: '', RADAR_TEST_GRAPH_SCHEMA: fileURLToPath(graphSchema) },
  },
});
