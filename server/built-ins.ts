import type { Reader } from '../core/extractor.ts';
import type { ExportPort } from '../core/ports/export.ts';
import type { Specialist } from '../core/specialist.ts';

// Where the server meets Radar's own extractors, specialists and connectors. Each loads when first needed,
// so that a thread pays only for what it uses.

export const loadExtractors = async (): Promise<Reader> => (await import('../extractors/index.ts')).readMessage;

/** To add a specialist, list it here. */
export const loadSpecialists = async (): Promise<Specialist[]> => [
  (await import('../specialists/follow-up/index.ts')).followUp,
  (await import('../specialists/scheduling/free-times.ts')).freeTimes,
  (await import('../specialists/scheduling/index.ts')).scheduling,
  (await import('../specialists/briefing/index.ts')).briefing,
  (await import('../specialists/records/index.ts')).records,
  (await import('../specialists/letters/form.ts')).letterForms,
  (await import('../specialists/letters/index.ts')).letters,
  (await import('../specialists/planner/index.ts')).planner,
];

export const loadExportFiles = async (): Promise<ExportPort> =>
  (await import('../connectors/files/index.ts')).exportFiles;

export const loadTableReader = async () => (await import('../connectors/formats/table.ts')).readTable;

export const loadRegisterFiles = async () => (await import('../connectors/registers/index.ts')).registerFiles;

export const loadOutlookConnector = () => import('../connectors/outlook/index.ts');

export const loadLocalConnector = () => import('../connectors/local/index.ts');

export const loadImportedConnector = () => import('../connectors/local/imported/index.ts');

export type { LocalOrganisation } from '../connectors/local/index.ts';

export const loadGraphConnector = async () => (await import('../connectors/graph/index.ts')).graphConnector;

export const loadImapConnector = () => import('../connectors/imap/index.ts');

export type { MailAccount, MailServer } from '../connectors/imap/index.ts';

export const loadZoneNames = async () => (await import('../connectors/formats/zone-names.ts')).ianaZone;

export type { FeatureName, GraphOptions } from '../connectors/graph/index.ts';
export { allows as allowsFeature, FEATURES as GRAPH_FEATURES } from '../connectors/graph/permissions.ts';
