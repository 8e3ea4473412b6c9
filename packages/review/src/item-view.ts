import { readBundle } from '@exgen/exercise';
import { decodeText, type Tree } from '@exgen/files';
import type { Ledger } from '@exgen/ledger';
import { count, type PublicCase, type RunRecords } from '@exgen/protocol';
import type { ReviewItem } from './records.ts';

const MOST_CHARACTERS = { file: 50_000, item: 400_000 };

/** Other files, and the settings of a platform, tell more about the system than about the exercise. */
const PARTS = ['statement.md', 'starter/', 'solution/', 'tests/'] as const;

export interface ShownFile {
  path: string;
  text: string;
  /** What is left out of it. */
  note: string | null;
}

/** All that a rater, or a model judge, gets to see of an item. */
export interface ItemView {
  id: string;
  brief: string;
  /** Of the exercise, from its settings. */
  heading: string;
  files: ShownFile[];
}

export function loadItemView(ledger: Ledger, { tries }: RunRecords, item: ReviewItem): ItemView {
  const attempt_id = item.attempts[0]?.attempt_id ?? '';
  const candidate = ledger.candidate({ attempt_id, number: tries.get(attempt_id)?.length ?? 0 }, item.candidate_digest);
  return toItemView(item.id, ledger.case(item.case), candidate);
}

export function toItemView(id: string, { title, brief, language, tags }: PublicCase, candidate: Tree): ItemView {
  const { settings } = readBundle(candidate);
  const asked = [title, brief.trim(), language && `Language: ${language}`, tags?.length && `Tags: ${tags.join(', ')}`];
  let room = MOST_CHARACTERS.item;
  const files = PARTS.flatMap((part) =>
    [...candidate].filter(([path]) => (part.endsWith('/') ? path.startsWith(part) : path === part)),
  ).map(([path, bytes]): ShownFile => {
    const whole = decodeText(bytes);
    if (whole === undefined) return { path, text: '', note: `Not text (${count(bytes.length, 'byte')}).` };
    const text = whole.slice(0, Math.min(room, MOST_CHARACTERS.file)).toWellFormed();
    room -= text.length;
    const cut = whole.length - text.length;
    return { path, text, note: cut > 0 ? `Cut short for the review, by ${count(cut, 'character')}.` : null };
  });
  return {
    id,
    brief: asked.filter(Boolean).join('\n\n'),
    heading: settings ? `${settings.title.slice(0, 200)} (${settings.language.slice(0, 40)})` : 'Untitled',
    files,
  };
}
