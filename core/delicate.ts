import type { Mail } from './mail.ts';

const anyOf = (phrases: string): RegExp =>
  new RegExp(`\\b(?:${phrases.trim().split(/,\s+/).join('|').replaceAll(' ', '[\\s-]')})\\b`, 'gi');

const MARKINGS = anyOf('private, personal, confidential, secret, restricted, sensitive, privileged');
const UNMARKED = /\b(?:non|not)[\s-]?(?:confidential|sensitive|restricted)\b/gi;

/** "Personal" and "private" are ordinary words too, so in a subject they count only as a tag. */
const SUBJECT_TAG =
  /\bconfidential\b|(?:^|[[(:–-]\s?)(?:private|personal|sensitive)\s?(?:$|[\]):–-]|(?:matter|note|and)\b)/i;

const DISCRETION =
  anyOf(`in (?:strict )?confidence, (?:just|strictly|stays|this) between (?:us|you and me), off the record,
  keep (?:this|it) (?:strictly )?(?:confidential|private|quiet|to yourself), (?:this|it) is (?:strictly )?confidential`);

const PERSONNEL = `hr, human resources, salary, salaries, pay (?:rise|raise|cut|review|slip)s?, payslips?, bonus(?:es)?, severance,
  compensation (?:review|package|plan)s?, (?:his|her|my|your) (?:raise|promotion|compensation|performance|termination|dismissal),
  performance (?:review|improvement|evaluation|appraisal|rating|feedback)s?, appraisals?, disciplinary, grievances?, misconduct,
  harassment, discrimination, written warning, probation, layoffs?, laid off, redundancies, resign(?:s|ed|ing|ation)?,
  termination (?:letter|meeting|paperwork), exit interviews?, offer letters?, background checks?, whistleblow\\w*,
  be (?:retained|fired|let go), (?:employee|staff) retention, retention (?:payment|award)s?, (?:work|employment) status`;

const HEALTH = `medical, doctors?, dentists?, dental, hospital, surgery, therapy, therapists?, counsell?(?:ing|or), diagnos(?:is|ed),
  prescriptions?, medication, illness, sick (?:leave|note|days?|pay), off sick, cancer, chemo\\w*, biopsy, mri, blood tests?,
  \\w*(?:cardiolog|oncolog|dermatolog|neurolog|psychiatr|physiotherap)\\w*, pregnan\\w+, disability, rehab,
  (?:mental|occupational|his|her|my|your) health, (?:maternity|paternity|parental|bereavement|compassionate) leave, fmla`;

const FAMILY = 'divorce, custody (?:hearing|battle), child (?:custody|support), funeral, alimony';

const DELICATE = anyOf([PERSONNEL, HEALTH, FAMILY].join(', '));

const PERSONNEL_OFFICE = /^(?:hr|human[._-]?resources|people[._-]?ops|occupational[._-]?health)@/;

const hitsIn = (text: string, pattern: RegExp): number => new Set(text.toLowerCase().match(pattern)).size;

export const isDelicate = (text: string): boolean => hitsIn(text, DELICATE) > 0 || SUBJECT_TAG.test(text);

const isMarked = ({ labels }: Mail): boolean =>
  labels.some((label) => hitsIn(label.replaceAll('_', ' ').replace(UNMARKED, ''), MARKINGS) > 0);

/** One delicate word in passing, such as "I was at the dentist", does not make a mail private. */
export function isPrivateMail(mail: Mail): boolean {
  const text = mail.sentences.map((sentence) => sentence.text).join(' ');
  return (
    mail.trimmed?.private ||
    isMarked(mail) ||
    isDelicate(mail.subject) ||
    [mail.from, ...mail.to].some(({ email }) => PERSONNEL_OFFICE.test(email)) ||
    hitsIn(text, DISCRETION) > 0 ||
    hitsIn(text, DELICATE) > 1
  );
}
