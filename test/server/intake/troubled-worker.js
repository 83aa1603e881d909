// A reader for the pool's tests. The name of an item says how reading it goes wrong.
export function readMail({ item: { source }, unreadable }) {
  if (source === 'hopeless') throw new Error('No envelope either');
  if (unreadable) return { source, unreadable };
  if (source === 'crash') process.exit(1);
  while (source === 'hang');
  return { source };
}
