import { describe, expect, test } from 'vitest';
import { ADA, BO, ORGANISATIONS } from './worlds.ts';

describe.each(ORGANISATIONS)('the directory: %s', (_, open) => {
  test('a colleague has a name, a zone and perhaps a manager, and an outsider is not there', async () => {
    const { person, reportsOf } = (await open()).ada.directory;
    expect(await person(BO)).toMatchObject({ email: BO, name: 'Bo Tran', manager: ADA, timeZone: 'America/New_York' });
    expect((await person(ADA)).manager).toBeUndefined();
    expect(await person("o'neil+x&y@other.example")).toBeNull();
    expect([await reportsOf(ADA), await reportsOf(BO)]).toMatchObject([[{ email: BO }], []]);
  });

  test('a search goes by the start of a first, last or whole name', async () => {
    const { search } = (await open()).ada.directory;
    for (const name of ['bo', 'Tra', 'Bo T']) expect(await search(name)).toMatchObject([{ email: BO }]);
    expect(await search('ran')).toEqual([]);
  });
});
