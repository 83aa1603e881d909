export { LocalOrganisation } from './organisation.ts';
export { EVERYDAY, isFreshSample, sampleConnector } from './sample.ts';
export { SAMPLE_USER } from './sample-cast.ts';
export { CRISIS } from './sample-crisis.ts';
