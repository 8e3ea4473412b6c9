import { type ExgenError, fileError } from '@exgen/protocol';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

export interface Decoding {
  /** A label of the Encoding Standard. A byte-order mark overrides it. Default: UTF-8. */
  encoding?: string;
  /** Tells the user how to name an encoding for this file. Without it, the only cure is to save the file as UTF-8. */
  encodingAdvice?(label: string): string;
}

/** The first bytes of a zip file, and of an Office file from before 2007. */
const CONTAINERS = ['504b0304', 'd0cf11e0'];

/** Refuses invalid bytes and binary data. `read` is called a second time then, to find the line. */
export function* decodeUserFile(read: () => Iterable<Buffer>, file: string, decoding: Decoding): Generator<string> {
  try {
    for (const text of decodeChunks(read(), decoding.encoding, true)) {
      if (text.includes('\0')) throw new TypeError('Binary data');
      yield text;
    }
  } catch (error) {
    throw error instanceof TypeError ? decodingError(read, file, decoding) : error;
  }
}

/** As `split('\n')` on the whole text, without keeping all of it in memory. */
export function* splitLines(pieces: Iterable<string>): Generator<string, undefined> {
  let unfinished = '';
  for (const piece of pieces) {
    const lines = piece.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  yield unfinished;
}

export function* decodeChunks(chunks: Iterable<Buffer>, encoding?: string, fatal = false): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? encoding, { fatal });
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

function decodingError(read: () => Iterable<Buffer>, file: string, { encoding, encodingAdvice }: Decoding): ExgenError {
  const [start = Buffer.of()] = read();
  if (CONTAINERS.includes(start.toString('hex', 0, 4)))
    return fileError(
      file,
      'This is a workbook, a document or a zip file.',
      'Save it as CSV or plain text, or unpack it.',
    );
  const marked = getBOMEncoding(start);
  const cure = (label: string): string =>
    `Save it as UTF-8${encodingAdvice && !marked ? `, or name its encoding: for example, ${encodingAdvice(label)}` : ''}.`;
  let line = 0;
  for (const text of splitLines(decodeChunks(read(), encoding))) {
    line++;
    if (text.includes('\0'))
      return fileError(
        file,
        'This is binary data, or UTF-16 without a byte-order mark: it has a NUL character.',
        cure('utf-16le'),
        line,
      );
    if (text.includes('\uFFFD')) break;
  }
  const expected = marked?.toUpperCase() ?? encoding ?? 'UTF-8';
  return fileError(file, `The file is not ${expected}: this line has invalid bytes.`, cure('windows-1252'), line);
}
