export { LocalOrganisation } from './organisation.ts';
export { isFreshSample, sampleConnector } from './sample.ts';
export { SAMPLE_USER } from './sample-cast.ts';
