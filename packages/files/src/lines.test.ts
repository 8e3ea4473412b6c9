import { join } from 'node:path';
import { digestBytes } from '@exgen/protocol';
import { read, scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { batches, digestFile, fileLines, writePieces } from './index.ts';

test.for([
  ['nothing', ['']],
  ['no last line break', ['a', '', 'b']],
  ['letters across every cut, and a line of many chunks', ['€'.repeat(100_000), 'é\r', '😀'.repeat(50_000), '']],
])('a file that is written in pieces reads back by line: %s', ([, lines]) => {
  const [file, text] = [join(scratch(), 'lines'), lines.join('\n')];
  const written = writePieces(file, text.split(/(?<=\n)/));
  expect([read(file), written, digestFile(file)]).toEqual([text, digestBytes(text), digestBytes(text)]);
  expect([...fileLines(file)]).toEqual(lines);
});

test.for([0, 1, 500, 501, 10_000])('batches of %i rows contain each once, and none is empty', (length) => {
  const rows = Array.from({ length }, (_, index) => index);
  const all = [...batches(rows)];
  expect([all.flat(), all.length]).toEqual([rows, Math.ceil(length / 500)]);
});
