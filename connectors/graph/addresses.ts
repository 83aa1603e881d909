import type { Recipient } from '@microsoft/microsoft-graph-types';

export const addressOf = (recipient?: Recipient | null): string =>
  recipient?.emailAddress?.address?.toLowerCase() ?? '';

export const recipient = (address: string): Recipient => ({ emailAddress: { address } });
