export { LocalOrganisation } from './organisation.ts';
export { SAMPLE_USER, sampleMail } from './sample-mail.ts';
