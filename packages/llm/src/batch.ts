import { appendFileSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, publishFile, writeFile } from '@exgen/files';
import { compareText, count, digestHex, digestJson, ExgenError, listSome } from '@exgen/protocol';
import type { Answer } from './answer.ts';
import { type BatchOutput, readBatchOutput } from './batch-output.ts';

const REQUESTS = 'requests.jsonl';

const batches = new Map<string, Batch>();

/** A folder of batch files. Its `requests.jsonl` has what this process has asked for and not got. */
export class Batch {
  readonly #folder: string;
  /** The line of each, by `custom_id`. */
  readonly #open = new Map<string, string>();
  #output: BatchOutput = { answers: new Map(), unread: [] };
  /** Of the output files, when they were read. */
  #state: string | undefined;

  private constructor(folder: string) {
    this.#folder = folder;
  }

  static at(folder: string): Batch {
    return batches.getOrInsertComputed(folder, () => new Batch(folder));
  }

  /** For each folder with open requests: what to do next. */
  static advice(): string[] {
    return [...batches.values()].flatMap((batch) => (batch.#open.size > 0 ? batch.#advice() : []));
  }

  /** `sample` tells apart the requests for independent replies to one body. */
  answer(body: object, sample: unknown): Answer {
    this.#read();
    const id = `exgen-${digestHex(digestJson([JSON.stringify(body), sample])).slice(0, 32)}`;
    const known = this.#output.answers.get(id);
    if (known && isFinal(known)) return known;
    const file = join(this.#folder, REQUESTS);
    if (!this.#open.has(id)) {
      const line = `${JSON.stringify({ custom_id: id, method: 'POST', url: '/v1/chat/completions', body })}\n`;
      mkdirSync(this.#folder, { recursive: true });
      appendFileSync(file, line);
      this.#open.set(id, line);
    }
    return { kind: 'failure', cause: 'waiting', message: `It waits for replies to ${displayPath(file)}.` };
  }

  #read(): void {
    const stats = statSync(this.#folder, { throwIfNoEntry: false });
    if (stats && !stats.isDirectory())
      throw new ExgenError('input', `batch takes a folder, and ${displayPath(this.#folder)} is a file.`);
    const files = (stats ? readdirSync(this.#folder) : [])
      .filter((name) => name.endsWith('.jsonl') && name !== REQUESTS && !name.startsWith('.'))
      .sort(compareText)
      .map((name) => join(this.#folder, name));
    const state = JSON.stringify(files.map((file) => [file, statSync(file).size, statSync(file).mtimeMs]));
    if (state === this.#state) return;
    [this.#output, this.#state] = [readBatchOutput(files), state];
    for (const [id, answer] of this.#output.answers) if (isFinal(answer)) this.#open.delete(id);
    const file = join(this.#folder, REQUESTS);
    if (existsSync(file)) publishFile(file, (draft) => writeFile(draft, [...this.#open.values()].join('')));
  }

  #advice(): string {
    const { answers, unread } = this.#output;
    const errors = [...this.#open.keys()].flatMap((id) => {
      const answer = answers.get(id);
      return answer?.kind === 'failure' ? answer.message : [];
    });
    const folder = displayPath(this.#folder);
    return [
      `${join(folder, REQUESTS)} has ${count(this.#open.size, 'open request')}. Have a model answer them, and save its output as a new .jsonl file in ${folder}.`,
      errors.length > 0 ? `For ${errors.length} of them the output so far has an error. ${errors[0]}` : [],
      unread.length > 0 ? `These lines are no output of a Batch API: ${listSome(unread.map(displayPath))}.` : [],
    ]
      .flat()
      .join('\n');
  }
}

/** Any other error, such as that of an expired batch, leaves the request open. */
function isFinal(answer: Answer): boolean {
  return answer.kind === 'reply' || answer.cause === 'too-long';
}
