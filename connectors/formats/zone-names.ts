import { WINDOWS_TO_IANA_MAP } from 'windows-iana';
import { isZone, type Zone } from '../../core/time/local-time.ts';

const WORLD = '001';

const WINDOWS_ZONES = new Map<string, Zone>(
  WINDOWS_TO_IANA_MAP.filter(({ territory }) => territory === WORLD).map(({ windowsName, iana }) => [
    windowsName.toLowerCase(),
    iana[0],
  ]),
);

const DISPLAY_NAME = /^\((?:utc|gmt)[^)]*\)\s*(.+)$/;

/** Outlook's "(UTC+01:00) Amsterdam, Berlin" or "(GMT-05:00) Eastern Time (US & Canada)". */
function displayedZone(places: string): Zone | undefined {
  const region = WINDOWS_ZONES.get(places.replace(/ time\b.*/, ' standard time'));
  const cities = places.split(/[,:;/]/).map((city) => `/${city.trim().replaceAll(' ', '_')}`);
  const named = (zone: Zone): boolean => cities.some((city) => zone.toLowerCase().endsWith(city));
  return region ?? Intl.supportedValuesOf('timeZone').find(named);
}

/** The IANA name for a zone as Windows, Outlook or a calendar program names it. Undefined when it is unknown. */
export function ianaZone(windowsOrIanaName: string): Zone | undefined {
  const name = windowsOrIanaName.replaceAll('"', '').trim();
  const lower = name.toLowerCase();
  if (lower === 'utc' || lower === 'tzone://microsoft/utc') return 'UTC';
  const places = DISPLAY_NAME.exec(lower)?.[1];
  if (places) return displayedZone(places);
  // Some programs put a path before the name: /mozilla.org/20070129_1/Europe/Berlin.
  const tails = [3, 2].map((count) => name.split('/').slice(-count).join('/'));
  return WINDOWS_ZONES.get(lower) ?? tails.find(isZone);
}
