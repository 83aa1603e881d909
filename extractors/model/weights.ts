import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// The compiler copies no data files, so from dist/ the weights are found back in the package's own tree.
const FOLDERS = ['./weights/', '../../../extractors/model/weights/'];

export function readWeights(name: string): Buffer {
  const places = FOLDERS.map((folder) => fileURLToPath(new URL(folder + name, import.meta.url)));
  const found = places.find((place) => existsSync(place));
  if (!found) throw new Error(`The sentence model's ${name} is missing: it is not at ${places.join(' or ')}`);
  return readFileSync(found);
}
