import { closeSync, openSync, type PathLike, readSync } from 'node:fs';
import { matchKeyForms } from './key-forms.ts';
import { decodeText } from './text.ts';

/** Many small files are scanned as one text, since each call of the scanner sets up all of its rules. */
const BATCH_CHARACTERS = 2 ** 20;
/** Longer than any key, so that none is cut in two. */
const OVERLAP_BYTES = 2 ** 14;

interface FoundKey {
  file: string;
  line: number;
  /** Such as `github`. Never the key itself. */
  kind: string;
}

/** A part of a file, with one character for each byte unless the file is UTF-16. */
interface Piece {
  file: string;
  firstLine: number;
  text: string;
}

interface Match {
  index: number;
  kind: string;
}

/** The lines that look like a key by secretlint's recommended rules or by exgen's own, or where `alsoFind` says. */
export async function findKeys(
  files: Iterable<{ file: string; path: PathLike }>,
  alsoFind?: (text: string, file: string) => Match | undefined,
): Promise<FoundKey[]> {
  const found = new Map<string, FoundKey>();
  const report = ({ file, firstLine, text }: Piece, { index, kind }: Match): void => {
    const line = firstLine + countLines(text.slice(0, index));
    if (!found.has(`${line} ${file}`)) found.set(`${line} ${file}`, { file, line, kind });
  };
  let [batch, size]: [Piece[], number] = [[], 0];
  const flush = async (): Promise<void> => {
    let [at, start] = [0, 0];
    for (const { index, kind } of await scan(batch.map(({ text }) => `${text}\n`).join(''))) {
      while (index > start + (batch[at] as Piece).text.length) start += (batch[at++] as Piece).text.length + 1;
      report(batch[at] as Piece, { index: index - start, kind });
    }
    [batch, size] = [[], 0];
  };
  for (const { file, path } of files) {
    for (const piece of readPieces(file, path)) {
      const match = alsoFind?.(piece.text, file);
      if (match) report(piece, match);
      batch.push(piece);
      size += piece.text.length;
      if (size >= BATCH_CHARACTERS) await flush();
    }
  }
  await flush();
  return [...found.values()];
}

async function scan(text: string): Promise<Match[]> {
  const [{ lintSource }, { rules }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const configured = rules
    // With that rule, a comment in a candidate would switch the others off.
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({
      id: rule.meta.id,
      rule,
      options: { enableIDScanRule: true },
      allowMessageIds: ['AWSAccountID'],
    }));
  // In JSON, the letter of an escaped line break would hide the start of a key.
  const content = text.replace(/\\[nrt]/g, '  ');
  const { messages } = await lintSource({
    source: { content, filePath: 'text', contentType: 'text' },
    options: { config: { rules: configured }, noPhysicFilePath: true },
  });
  return messages
    .map(({ range: [index], ruleId }) => ({ index, kind: ruleId.replace(/^.*secretlint-rule-/, '') }))
    .concat(matchKeyForms(content))
    .sort((a, b) => a.index - b.index);
}

const buffer = Buffer.allocUnsafe(BATCH_CHARACTERS + OVERLAP_BYTES);

function* readPieces(file: string, path: PathLike): Generator<Piece> {
  const fd = openSync(path, 'r');
  try {
    for (let [position, firstLine] = [0, 1]; ; position += BATCH_CHARACTERS) {
      const bytes = buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, position));
      const isUtf16 = position === 0 && ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
      const text = (isUtf16 && decodeText(bytes)) || bytes.toString('latin1');
      const isLast = bytes.length < buffer.length;
      yield { file, firstLine, text };
      if (isLast) return;
      firstLine += countLines(text.slice(0, BATCH_CHARACTERS));
    }
  } finally {
    closeSync(fd);
  }
}

function countLines(text: string): number {
  return text.split('\n').length - 1;
}
