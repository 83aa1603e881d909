import { describe, expect, test } from 'vitest';
import { BO, follower, WORLDS } from './worlds.ts';

const MAIL = { to: [BO], cc: [], subject: 'Plan', text: 'Is a <b> fine & good?' };

describe.each(WORLDS)('writing mail: %s', (_, open) => {
  test('a draft is found by its key, and is not read as mail', async () => {
    const { ada } = await open();
    const draft = await ada.writeMail.saveDraft(MAIL, "key'1");
    expect(await ada.writeMail.findDraft("key'1")).toEqual(draft);
    expect(await ada.writeMail.findDraft('another')).toBeNull();
    expect(await ada.writeMail.wasSent(draft.id)).toBe(false);
    expect((await follower(ada)()).arrived).toEqual([]);
  });

  test('a sent draft arrives under its Message-ID, marked as from Radar, and stands in Sent Items', async () => {
    const { ada, bo } = await open();
    const { id, messageId } = await ada.writeMail.saveDraft(MAIL, 'key');
    await ada.writeMail.send(id);
    expect(await ada.writeMail.wasSent(id)).toBe(true);
    const [{ message }] = (await follower(bo)()).arrived;
    expect([message.messageId, message.text.trim()]).toEqual([messageId, MAIL.text]);
    expect(message.headers).toContainEqual({ name: 'x-radar', value: '1' });
    expect((await follower(ada)()).arrived).toMatchObject([{ folder: 'sent', message: { messageId } }]);
  });

  test('a reply joins its thread and goes to the named people alone', async () => {
    const world = await open();
    await world.deliver('Plan');
    const read = follower(world.ada);
    const [{ source, message }] = (await read()).arrived;
    const reply = { ...MAIL, to: ['cy@other.example'], subject: 'RE: Plan' };
    const { id } = await world.ada.writeMail.saveDraft(reply, 'key', { source, messageId: message.messageId });
    await world.ada.writeMail.send(id);
    expect((await read()).arrived).toMatchObject([
      { message: { references: [message.messageId], to: [{ email: 'cy@other.example' }] } },
    ]);
  });

  test('only an untouched draft is discarded', async () => {
    const world = await open();
    const { saveDraft, discardDraft, send, wasSent } = world.ada.writeMail;
    const save = (subject, fields) => saveDraft({ ...MAIL, subject, ...fields }, subject);
    const [plain, rich] = [await save('Plain'), await save('Rich', { html: '<p>Hello</p>' })];
    const [edited, sent] = [await save('Edited'), await save('Sent')];
    await world.editDraft(edited.id);
    await send(sent.id);
    for (const { id } of [plain, plain, rich, edited, sent]) await discardDraft(id);
    expect(await world.drafts()).toEqual(['Edited']);
    expect(await wasSent(sent.id)).toBe(true);
  });
});
