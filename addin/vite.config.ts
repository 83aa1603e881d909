import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  plugins: [react()],
  build: {
    outDir: here('../dist/pages'),
    emptyOutDir: true,
    // The bundled libraries' licences ask for their notices to go along.
    license: { fileName: 'licences.md' },
    // The Content-Security-Policy allows no data: addresses.
    assetsInlineLimit: 0,
    rolldownOptions: { input: ['index.html', 'pane.html', 'outlook.html', 'sign-in.html'].map(here) },
  },
});
