// `radar-assistant/testing`, which docs/testing.md describes.

export { fakeOfficeScript } from './fake-office/index.ts';
export type { FakeClient, FakeMessage, FakeOutlook } from './fake-office/types.ts';
export { type Reports, simulate } from './simulate.ts';
export { type Connected, startConnected } from './stand-in/connected.ts';
export { type StandIn, startStandIn } from './stand-in/server.ts';
