import { writeFile } from 'node:fs/promises';
import { manifestFor } from '../../outlook/manifest.ts';
import { LOCAL_PORT } from '../options.ts';
import { print } from '../output.ts';

export function writeManifest({ publicUrl, out }: { publicUrl?: URL; out?: string }): Promise<void> {
  const manifest = manifestFor(publicUrl ?? new URL(`https://localhost:${LOCAL_PORT}`));
  return out ? writeFile(out, manifest) : print(manifest.trimEnd());
}
