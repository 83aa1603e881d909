export const cityOf = (zone: string): string => zone.slice(zone.lastIndexOf('/') + 1).replaceAll('_', ' ');

/** `New York time`, or `UTC+01:00`. */
export const zoneText = (zone: string): string =>
  /^[+-]/.test(zone) ? `UTC${zone}` : zone === 'UTC' ? zone : `${cityOf(zone)} time`;
