import { createHash } from 'node:crypto';
import { Refusal } from '../../core/errors.ts';

export const PANE_PATH = '/outlook.html';

/** Outlook takes a changed manifest only when this has risen. */
const VERSION = '1.0.0.0';
/** The most that Outlook on phones has. The pane asks for anything newer before it uses it. */
const MAILBOX_SET = '1.5';
const SCHEMAS = 'http://schemas.microsoft.com/office';
const DESCRIPTION = 'Shows what a message asks of you, and what your draft promises.';

const BUTTON_SIZES = [16, 32, 80];
const MOBILE_ICONS = [25, 32, 48].flatMap((size) => [1, 2, 3].map((scale) => ({ size, scale })));
const RESOURCE_PIXELS = [...new Set([...BUTTON_SIZES, ...MOBILE_ICONS.map(({ size, scale }) => size * scale)])];
const [STORE_PIXELS, STORE_PIXELS_SHARP] = [64, 128];

/** Lines of XML. */
type Xml = string[];

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function element(name: string, attributes: Record<string, string | number>, ...content: [string] | Xml[]): Xml {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  const start = `<${name}${pairs.join('')}`;
  if (content.length === 0) return [`${start}/>`];
  if (typeof content[0] === 'string') return [`${start}>${escaped(content[0])}</${name}>`];
  return [`${start}>`, ...content.flat().map((line) => `  ${line}`), `</${name}>`];
}

const parent = (name: string, ...content: [string] | Xml[]): Xml => element(name, {}, ...content);
const valued = (name: string, value: string): Xml => element(name, { DefaultValue: value });
const resource = (name: string, id: string, value: string): Xml => element(name, { id, DefaultValue: value });
const reference = (name: string, resid: string): Xml => element(name, { resid });
const iconAt = (origin: string, pixels: number): string => `${origin}/icons/radar-${pixels}.png`;

/** One id for each address, so that a Radar on this computer and the company's can be installed side by side. */
function idOf(origin: string): string {
  const hex = createHash('sha256').update(`Radar at ${origin}`).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

const showPane = (pinnable: boolean): Xml =>
  element(
    'Action',
    { 'xsi:type': 'ShowTaskpane' },
    reference('SourceLocation', 'Pane'),
    pinnable ? parent('SupportsPinning', 'true') : [],
  );

function ribbonButton(mode: 'Read' | 'Compose', pinnable: boolean): Xml {
  const button = element(
    'Control',
    { 'xsi:type': 'Button', id: `Radar.${mode}.Open` },
    reference('Label', 'Name'),
    parent('Supertip', reference('Title', 'Name'), reference('Description', `${mode}Tip`)),
    parent('Icon', ...BUTTON_SIZES.map((size) => element('bt:Image', { size, resid: `Icon${size}` }))),
    showPane(pinnable),
  );
  const group = element('Group', { id: `Radar.${mode}` }, reference('Label', 'Name'), button);
  const tab = element('OfficeTab', { id: 'TabDefault' }, group);
  return element('ExtensionPoint', { 'xsi:type': `Message${mode}CommandSurface` }, tab);
}

function mobileButton(): Xml {
  const icons = MOBILE_ICONS.map((icon) => element('bt:Image', { ...icon, resid: `Icon${icon.size * icon.scale}` }));
  const button = element(
    'Control',
    { 'xsi:type': 'MobileButton', id: 'Radar.Mobile.Open' },
    reference('Label', 'Name'),
    element('Icon', { 'xsi:type': 'bt:MobileIconList' }, ...icons),
    showPane(false),
  );
  const group = element('Group', { id: 'Radar.Mobile' }, reference('Label', 'Name'), button);
  return element('ExtensionPoint', { 'xsi:type': 'MobileMessageReadCommandSurface' }, group);
}

/** What both versions of the overrides hold. They differ in their form factors. */
function overrides(origin: string, pixels: number[], ...formFactors: Xml[]): Xml {
  const mailbox = element('bt:Set', { Name: 'Mailbox' });
  return [
    ...parent('Requirements', element('bt:Sets', { DefaultMinVersion: MAILBOX_SET }, mailbox)),
    ...parent('Hosts', element('Host', { 'xsi:type': 'MailHost' }, ...formFactors)),
    ...parent(
      'Resources',
      parent('bt:Images', ...pixels.map((size) => resource('bt:Image', `Icon${size}`, iconAt(origin, size)))),
      parent('bt:Urls', resource('bt:Url', 'Pane', origin + PANE_PATH)),
      parent('bt:ShortStrings', resource('bt:String', 'Name', 'Radar')),
      parent(
        'bt:LongStrings',
        resource('bt:String', 'ReadTip', 'Show the tasks in this message.'),
        resource('bt:String', 'ComposeTip', 'Show the promises and asks in this draft.'),
      ),
    ),
  ];
}

function versionOverrides(origin: string): Xml {
  const desktop = parent(
    'DesktopFormFactor',
    // Radar opens in a shared mailbox only so that it can say why it takes no tasks from there.
    parent('SupportsSharedFolders', 'true'),
    ribbonButton('Read', true),
    ribbonButton('Compose', true),
  );
  const unpinned = parent('DesktopFormFactor', ribbonButton('Read', false), ribbonButton('Compose', false));
  return element(
    'VersionOverrides',
    { xmlns: `${SCHEMAS}/mailappversionoverrides`, 'xsi:type': 'VersionOverridesV1_0' },
    overrides(origin, BUTTON_SIZES, unpinned),
    element(
      'VersionOverrides',
      { xmlns: `${SCHEMAS}/mailappversionoverrides/1.1`, 'xsi:type': 'VersionOverridesV1_1' },
      overrides(origin, RESOURCE_PIXELS, desktop, parent('MobileFormFactor', mobileButton())),
    ),
  );
}

/** The add-in's manifest for a Radar at this address. Outlook is strict about the order of the elements. */
export function manifestFor({ origin, protocol, href }: URL): string {
  if (protocol !== 'https:') throw new Refusal('invalid', 'Outlook loads add-ins only from https:// addresses.');
  if (href !== `${origin}/`) throw new Refusal('invalid', `Radar is served from the root. Give just ${origin}.`);
  const pane = parent(
    'DesktopSettings',
    valued('SourceLocation', origin + PANE_PATH),
    parent('RequestedHeight', '450'),
  );
  const app = element(
    'OfficeApp',
    {
      xmlns: `${SCHEMAS}/appforoffice/1.1`,
      'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
      'xmlns:bt': `${SCHEMAS}/officeappbasictypes/1.0`,
      'xsi:type': 'MailApp',
    },
    parent('Id', idOf(origin)),
    parent('Version', VERSION),
    parent('ProviderName', 'Radar'),
    parent('DefaultLocale', 'en-US'),
    valued('DisplayName', 'Radar'),
    valued('Description', DESCRIPTION),
    valued('IconUrl', iconAt(origin, STORE_PIXELS)),
    valued('HighResolutionIconUrl', iconAt(origin, STORE_PIXELS_SHARP)),
    valued('SupportUrl', `${origin}/`),
    parent('AppDomains', parent('AppDomain', origin)),
    parent('Hosts', element('Host', { Name: 'Mailbox' })),
    parent('Requirements', parent('Sets', element('Set', { Name: 'Mailbox', MinVersion: MAILBOX_SET }))),
    parent('FormSettings', element('Form', { 'xsi:type': 'ItemRead' }, pane)),
    parent('Permissions', 'ReadItem'),
    element('Rule', { 'xsi:type': 'ItemIs', ItemType: 'Message', FormType: 'Read' }),
    parent('DisableEntityHighlighting', 'true'),
    versionOverrides(origin),
  );
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...app, ''].join('\n');
}
