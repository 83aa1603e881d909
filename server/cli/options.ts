import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { isZone } from '../../core/time/local-time.ts';
import type { Role } from '../work/runner.ts';

export const EXIT = { done: 0, failed: 1, wrongCall: 2 };

export interface IdentityOptions {
  me?: string[];
  name?: string;
  tz?: string;
  locale?: string;
}

/** Where `radar outlook` listens, and so the port in manifest.xml. */
export const LOCAL_PORT = 4781;

export interface ListenOptions {
  port: number;
  host: string;
  publicUrl?: URL;
  role?: Role;
}

const checked =
  <Value>(convert: (text: string) => Value, holds: (value: Value) => boolean, advice: string) =>
  (text: string): Value => {
    const value = text.trim() ? convert(text) : undefined;
    if (value === undefined || !holds(value)) throw new InvalidArgumentError(advice);
    return value;
  };

export const probability = checked(Number, (value) => value >= 0 && value <= 1, 'Give a number from 0 to 1.');

export const seconds = checked(Number, (value) => value > 0 && value <= 86_400, 'Give seconds, up to 86400.');

export const addresses = checked(
  (text) => text.split(/[,;]/).flatMap((address) => address.trim().toLowerCase() || []),
  (list) => list.length > 0 && list.every((address) => /^[^\s@<>]+@[^\s@<>]+$/.test(address)),
  'Give a mail address, or several with commas between them.',
);

const zone = checked(String, isZone, 'Give a time zone such as Europe/London.');
const locale = checked(String, (tag) => /^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(tag), 'Give a locale such as en-GB.');
const port = checked(
  Number,
  (value) => Number.isInteger(value) && value >= 0 && value < 65_536,
  'Give a port from 0 to 65535.',
);
const url = checked(
  String,
  (text) => /^https?:\/\//.test(text) && URL.canParse(text),
  'Give an address such as https://radar.corp.example.',
);

export const jsonOption = (): Option => new Option('--json', 'print JSON Lines');

export const dataOption = (): Option =>
  new Option('--data <folder>', 'where Radar keeps its data')
    .env('RADAR_DATA')
    .default(join(homedir(), '.radar'), '.radar in your home folder');

export const addressOption = (): Option =>
  new Option('--me <address[,alias]>', 'whose mailbox it is').argParser(addresses);

export const identityOptions = (): Option[] => [
  addressOption(),
  new Option('--name <name>', 'your full name'),
  new Option('--tz <zone>', "your time zone (default: this computer's)").argParser(zone),
  new Option('--locale <tag>', 'such as en-GB; it settles dates like 04/05').argParser(locale),
];

const origins = checked(
  (text) => text.split(/[\s,]+/).filter(Boolean),
  (list) => list.every((origin) => /^https?:\/\/(\*\.)?[\w.-]+(:\d+)?$/.test(origin)),
  'Give origins such as https://outlook.office365.us, with commas between them.',
);

export const portOption = (standard: number): Option =>
  new Option('--port <number>', 'the port to listen on; 0 takes a free one')
    .env('RADAR_PORT')
    .argParser(port)
    .default(standard);

export const publicUrlOption = (): Option =>
  new Option('--public-url <url>', 'the address that users reach it by')
    .env('RADAR_PUBLIC_URL')
    .argParser((text) => new URL(url(text)));

export const paneOptions = (): Option[] => [
  new Option('--frame-ancestors <origins>', "who may frame the pane (default: Outlook's own addresses)")
    .env('RADAR_FRAME_ANCESTORS')
    .argParser(origins),
  new Option('--office-js <url>', "where the pane loads Office.js from (default: Microsoft's CDN)")
    .env('RADAR_OFFICE_JS')
    .argParser((text) => new URL(url(text))),
];

function isNetwork(text: string): boolean {
  const [, address = '', bits] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  return text === 'loopback' || (isIP(address) > 0 && Number(bits ?? 0) <= (isIP(address) === 4 ? 32 : 128));
}

const networks = checked(
  (text) => (text === 'none' ? [] : text.split(/[\s,]+/).filter(Boolean)),
  (list) => list.every(isNetwork),
  'Give "none", "loopback" or addresses such as 10.0.0.0/8, with commas between them.',
);
const host = checked(String, (text) => isIP(text) > 0 || /^[\w.-]+$/.test(text), 'Give an address such as 0.0.0.0.');
const wholeNumber = (least: number, most: number) =>
  checked(
    Number,
    (value) => Number.isInteger(value) && value >= least && value <= most,
    `Give a whole number from ${least} to ${most}.`,
  );

const operationOptions = (): Option[] => [
  new Option('--trust-proxy <addresses>', 'the proxies whose X-Forwarded-For is believed (default: loopback)')
    .env('RADAR_TRUST_PROXY')
    .argParser(networks),
  new Option('--rate-limit <count>', 'requests a minute for each user; 0 for no limit (default: 6000)')
    .env('RADAR_RATE_LIMIT')
    .argParser(wholeNumber(0, 1_000_000)),
  new Option('--max-streams <count>', 'how many open pages it keeps up to date (default: 5000)')
    .env('RADAR_MAX_STREAMS')
    .argParser(wholeNumber(1, 1_000_000)),
  new Option('--metrics-port <number>', 'serve Prometheus metrics on this port')
    .env('RADAR_METRICS_PORT')
    .argParser(port),
  new Option('--metrics-host <address>', 'the interface for metrics (default: 127.0.0.1)')
    .env('RADAR_METRICS_HOST')
    .argParser(host),
  new Option('--drain-seconds <count>', 'when told to stop, how long to serve on while not ready (default: 0)')
    .env('RADAR_DRAIN_SECONDS')
    .argParser(wholeNumber(0, 3600)),
  new Option('--stop-seconds <count>', 'how long the requests and jobs in hand then have (default: 25)')
    .env('RADAR_STOP_SECONDS')
    .argParser(wholeNumber(1, 3600)),
];

export const roleOption = (): Option =>
  new Option('--role <role>', 'on PostgreSQL: only answer requests, or only work')
    .env('RADAR_ROLE')
    .choices(['both', 'web', 'worker'] satisfies Role[])
    .default('both');

export const listenOptions = (): Option[] => [
  portOption(4780),
  new Option('--host <address>', 'the interface to listen on').env('RADAR_HOST').argParser(host).default('127.0.0.1'),
  publicUrlOption(),
  ...paneOptions(),
  ...operationOptions(),
];
