import { decodeWords } from 'postal-mime';
import type { ExportEntry } from '../../core/ports/export.ts';

export type Kind = ExportEntry['folder'];

/** As Outlook, Gmail, Thunderbird and Apple Mail name them. */
const NAMES: Record<Kind, string[]> = {
  inbox: [
    'inbox, posteingang, boîte de réception, bandeja de entrada, recibidos, posta in arrivo, caixa de entrada',
    'postvak in, inkorg, inkorgen, indbakke, innboks, saapuneet, skrzynka odbiorcza, odebrane, doručená pošta',
    'gelen kutusu, входящие, 受信トレイ, 收件箱, 收件匣, 받은 편지함',
  ],
  sent: [
    'sent, sent items, sent mail, sent messages, gesendet, gesendete elemente, gesendete objekte, envoyés',
    'éléments envoyés, messages envoyés, enviados, elementos enviados, itens enviados, posta inviata, inviati',
    'verzonden, verzonden items, skickat, skickade objekt, sendt, sendt post, sendte elementer, lähetetyt, wysłane',
    'elementy wysłane, odeslaná pošta, gönderilmiş öğeler, отправленные, 送信済みアイテム, 送信済み, 已发送',
    '已发送邮件, 寄件備份, 보낸 편지함',
  ],
  unwanted: [
    'junk, junk email, junk mail, spam, bulk mail, courrier indésirable, indésirables, correo no deseado',
    'posta indesiderata, lixo eletrônico, ongewenste e-mail, skräppost, uønsket mail, søppelpost, roskaposti',
    'wiadomości-śmieci, nevyžádaná pošta, спам, нежелательная почта, 迷惑メール, 垃圾邮件, 垃圾郵件, 정크 메일',
    'trash, bin, deleted, deleted items, deleted messages, recoverable items, papierkorb, gelöschte elemente',
    'corbeille, éléments supprimés, papelera, elementos eliminados, cestino, posta eliminata, lixeira',
    'itens excluídos, prullenbak, verwijderde items, papperskorgen, borttaget, slettet post, slettede elementer',
    'poistetut, kosz, elementy usunięte, odstraněná pošta, silinmiş öğeler, корзина, удаленные, 削除済みアイテム',
    'ゴミ箱, 已删除邮件, 刪除的郵件, 지운 편지함',
    'draft, drafts, outbox, unsent messages, entwürfe, postausgang, brouillons, borradores, bozze, rascunhos',
    'concepten, utkast, kladder, luonnokset, wersje robocze, koncepty, taslaklar, черновики, 下書き, 草稿, 임시 보관함',
  ],
  filed: ['archive, archives, archiv, archivo, archivio, archief, arquivo morto, arkiv, архив'],
};

const folded = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const KINDS = new Map(
  (['inbox', 'sent', 'unwanted', 'filed'] as const).flatMap((kind) =>
    NAMES[kind].flatMap((line) => line.split(',').map((name) => [folded(name), kind] as const)),
  ),
);

const CONTAINER_SUFFIX = /\.(?:mbox|mbx|sbd)$/i;

/** IMAP servers write other letters in a variant of UTF-7: `Entw&APw-rfe`. */
const fromImap = (name: string): string =>
  name.replace(/&([\w+,]+)-/g, (_, code: string) =>
    new TextDecoder('utf-16be').decode(Buffer.from(code.replaceAll(',', '/'), 'base64')),
  );

/** The kind of a folder or mbox inside one of kind `parent`. The path that the user gave has no parent. */
export function kindWithin(parent: Kind | undefined, name: string): Kind {
  const bare = fromImap(name.replace(CONTAINER_SUFFIX, ''));
  // Maildir++ spells a whole path in one name: .Archive.2024
  const levels = /^(?:inbox)?\../i.test(bare) ? bare.split('.').filter(Boolean) : [bare];
  let kind = parent;
  for (const level of levels) {
    if (kind === 'unwanted') break;
    const unnamed = kind === undefined ? 'inbox' : kind === 'sent' ? 'sent' : 'filed';
    kind = KINDS.get(folded(level)) ?? unnamed;
  }
  return kind ?? 'inbox';
}

/** A Maildir file's name ends with its flags, of which D is a draft and T is trashed. Windows allows no colon. */
export const isFlaggedUnwanted = (name: string): boolean => /[:;!\uf03a]2,[A-Z]*[DT][A-Za-z]*$/.test(name);

/** Takeout writes the labels at the very top. Further down, the sender could have put them there. */
const GMAIL_LABELS = /^(?:.*\r?\n){0,2}X-Gmail-Labels:(.*(?:\r?\n[ \t].*)*)/i;
const THUNDERBIRD_STATUS = /^(?:.*\r?\n){0,4}X-Mozilla-Status: ([\da-f]{4})/i;
const EXPUNGED = 0x8;

/** What the mail program noted on the message itself, which outranks the folder. */
export function notedKind(head: Buffer): Kind | undefined {
  const top = head.toString('utf8', 0, 2048);
  if (Number.parseInt(THUNDERBIRD_STATUS.exec(top)?.[1] ?? '0', 16) & EXPUNGED) return 'unwanted';
  const labels = GMAIL_LABELS.exec(top)?.[1];
  if (labels === undefined) return undefined;
  const kinds = decodeWords(labels)
    .split(',')
    .map((label) => KINDS.get(folded(label)));
  return (['unwanted', 'sent', 'inbox'] as const).find((kind) => kinds.includes(kind)) ?? 'filed';
}
