import type { Reader } from '../core/extractor.ts';
import type { ExportPort } from '../core/ports/export.ts';
import type { Specialist } from '../core/specialist.ts';

// The one place where the server meets extractors, specialists and connectors. Each loads when first needed,
// so that a thread pays only for what it uses.

export const loadExtractors = async (): Promise<Reader> => (await import('../extractors/index.ts')).readMessage;

export const loadSpecialists = async (): Promise<Specialist[]> => [
  (await import('../specialists/follow-up/index.ts')).followUp,
];

export const loadExportFiles = async (): Promise<ExportPort> =>
  (await import('../connectors/files/index.ts')).exportFiles;

export const loadLocalConnector = () => import('../connectors/local/index.ts');

export type { LocalOrganisation } from '../connectors/local/index.ts';
