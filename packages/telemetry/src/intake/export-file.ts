import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { displayPath, parseJson } from '@exgen/files';
import { errorCode, messageOf } from '@exgen/protocol';
import { MAX_EXPORT_BYTES, readSpans } from './otlp.ts';
import type { SpanSink } from './receiver.ts';

/** Follows a collector's file export, which has one OTLP/JSON export a line. */
export class ExportFile {
  readonly #path: string;
  readonly #sink: SpanSink;
  #inode: number | undefined;
  #offset = 0;
  /** The line that is being read, with a character for each byte. It stops growing once it is too long. */
  #line = '';
  #linesRead = 0;
  /** Only it is named, so that a file of bad lines gives one warning for each cause. */
  #firstBadLine: number | undefined;
  #reading: Promise<void> | undefined;

  constructor(path: string, sink: SpanSink) {
    this.#path = path;
    this.#sink = sink;
  }

  /** Takes what was added since the last call. Never rejects. */
  catchUp(): Promise<void> {
    this.#reading ??= this.#read()
      .catch((error) => {
        // The collector makes its file when the first span comes.
        if (errorCode(error) !== 'ENOENT' || this.#inode !== undefined)
          this.#lose(`cannot be read: ${messageOf(error)}`);
      })
      .finally(() => (this.#reading = undefined));
    return this.#reading;
  }

  async #read(): Promise<void> {
    const file = await stat(this.#path);
    if (!file.isFile()) throw new Error('It is not a regular file.');
    if (this.#inode !== undefined && (file.ino !== this.#inode || file.size < this.#offset)) {
      this.#lose('was rotated or cut short, so its last lines may not have been read.');
      [this.#offset, this.#line, this.#linesRead, this.#firstBadLine] = [0, '', 0, undefined];
    }
    this.#inode = file.ino;
    if (file.size === this.#offset) return;
    const added = createReadStream(this.#path, { start: this.#offset, end: file.size - 1, encoding: 'latin1' });
    for await (const chunk of added) {
      this.#offset += chunk.length;
      for (const [at, piece] of chunk.split('\n').entries()) {
        if (at > 0) {
          this.#endLine();
          this.#linesRead++;
        }
        if (this.#line.length <= MAX_EXPORT_BYTES) this.#line += piece;
      }
    }
    // A last line without a line break is whole if it parses, and is still being written if not.
    if (parseJson(this.#text()) !== undefined) this.#endLine();
  }

  #text(): string {
    return Buffer.from(this.#line, 'latin1').toString().trim();
  }

  #endLine(): void {
    const [text, isTooLong] = [this.#text(), this.#line.length > MAX_EXPORT_BYTES];
    this.#line = '';
    try {
      if (isTooLong) throw new Error(`It has more than ${MAX_EXPORT_BYTES / 2 ** 20} MiB.`);
      if (text === '') return;
      const request = parseJson(text);
      if (request === undefined) throw new Error('Each line must be one export in OTLP/JSON, in UTF-8 and not zipped.');
      for (const span of readSpans(request)) this.#sink.add(span);
    } catch (error) {
      this.#firstBadLine ??= this.#linesRead + 1;
      this.#lose(`has lines that cannot be read, from line ${this.#firstBadLine} on. ${messageOf(error)}`);
    }
  }

  #lose(why: string): void {
    this.#sink.lose(`${displayPath(this.#path)} ${why}`);
  }
}
