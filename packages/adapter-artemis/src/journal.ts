import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { displayPath, parseJson, publishFile, syncFolder, toJson, writeFile } from '@exgen/files';
import { type AdapterRequest, RecoverResponse } from '@exgen/protocol';
import { z } from 'zod';
import { Misconfigured } from './errors.ts';

export const Repository = z.enum(['solution', 'template', 'tests']);
export type Repository = z.infer<typeof Repository>;

const TryOutcome = z.object({
  response: RecoverResponse,
  /** `spent`: nothing in it is needed. `spare`: the next try can go on with it. `unread`: it may have a result. */
  exercise: z.enum(['spent', 'spare', 'unread']),
});
export type TryOutcome = z.infer<typeof TryOutcome>;

const JournalEntry = z.object({
  try: z.string(),
  started_at: z.number(),
  /** Noted before the exercise is made. It is random, so an exercise that has it is ours. */
  short_name: z.string().optional(),
  exercise_id: z.number().optional(),
  /** When paid work was asked for that has no known job id yet. */
  asked_at: z.number().optional(),
  job_id: z.string().optional(),
  /** Of the staged flow: the draft, and each repository's job with the commit that it began from. */
  statement: z.string().optional(),
  stages: z.partialRecord(Repository, z.object({ before: z.string(), job_id: z.string().optional() })).default({}),
  /** It took over paid work of the try before. */
  continued: z.boolean().optional(),
  stop: z.enum(['cancel', 'timeout']).optional(),
  result: TryOutcome.optional(),
  fate: z.enum(['kept', 'deleted', 'absent']).optional(),
});
export type JournalEntry = z.infer<typeof JournalEntry>;

const FILE = 'journal.json';

/** What each try of an attempt did in Artemis. A step is on the disk before it is taken. */
export class Journal {
  readonly entry: JournalEntry;
  readonly #entries: JournalEntry[];
  readonly #folder: string;

  constructor({ state_dir, output_dir, operation }: AdapterRequest) {
    const file = join(state_dir, FILE);
    this.#folder = state_dir;
    this.#entries = existsSync(file) ? readEntries(file) : [];
    // A try is known by its output folder, in a way that outlives a move of the run.
    const name = relative(state_dir, output_dir)
      .replace(/^[./]+|\/output$/g, '')
      .replaceAll('/', '-');
    const own = this.#entries.find((each) => each.try === name);
    const last = this.#entries.at(-1);
    this.entry = own ?? { try: name, started_at: Date.now(), stages: {} };
    if (own || operation === 'recover') return;
    this.#entries.push(this.entry);
    if (last?.result?.exercise !== 'spare' || last.fate === 'deleted') return;
    const { short_name, exercise_id, statement, stages } = last;
    this.note({ short_name, exercise_id, statement, stages, continued: statement !== undefined || undefined });
  }

  note(facts: Partial<JournalEntry>): void {
    Object.assign(this.entry, facts);
    this.#save(FILE, toJson(this.#entries));
  }

  /** Keeps an answer of Artemis as it came, so that an outcome can be judged again. */
  keepEvidence(name: string, answer: Uint8Array): void {
    this.#save(`${this.entry.try}.${name}.json`, answer);
  }

  readEvidence(name: string): unknown {
    const file = join(this.#folder, `${this.entry.try}.${name}.json`);
    return existsSync(file) ? parseJson(readFileSync(file, 'utf8')) : undefined;
  }

  #save(name: string, content: Uint8Array | string): void {
    publishFile(join(this.#folder, name), (draft) => writeFile(draft, content, { durable: true }));
    syncFolder(this.#folder);
  }
}

function readEntries(file: string): JournalEntry[] {
  const { data } = z.array(JournalEntry).safeParse(parseJson(readFileSync(file, 'utf8')));
  if (data) return data;
  throw new Misconfigured(
    `${displayPath(file)} is damaged, so Artemis may have a job that exgen no longer knows. Restore the file, or delete it to start the attempt again.`,
  );
}
