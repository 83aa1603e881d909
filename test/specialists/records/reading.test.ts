import { expect, test } from 'vitest';
import { answerTo, casesIn, expectedOf, registersIn } from '../../../bench/corrections/score.ts';

const registers = await registersIn(['team-directory.yaml', 'course-catalogue.csv']);

test.each(casesIn('tuning.yaml'))('$text', (mail) => {
  expect(answerTo(mail, registers)).toEqual(expectedOf(mail));
});
