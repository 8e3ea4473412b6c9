import { ExgenError } from '@exgen/protocol';
import { tree } from '@test/files';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  jsonParts,
  parseExactJson,
  parseJsonSource,
  parseSource,
  parseTable,
  readTar,
  readZip,
  toCsv,
  treeDigest,
  writeTar,
  writeZip,
} from './index.ts';

const SEEDED = { seed: 1 };
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 24, size: 'max' });
const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom(...'ab"\\,:[]{} é\n') });
const trees = fc.dictionary(fc.stringMatching(/^([ab]\/)?[cdé]{1,2}$/), textOf('x', 'y'), { maxKeys: 4 });

test.for([
  [
    'YAML',
    (text) => parseSource(text, 'f').lineOf(['a', 0]),
    ['a', ': ', '- ', '&a ', '*a', '<<', '!!set ', '? ', '|'],
  ],
  ['JSON', (text) => parseJsonSource(text, 'f')?.lineOf(['a', 0]), ['"a"', '"a":', '{"a":', '1', '1e999', '\\ud800']],
  ['a table', (text) => parseTable(`id,${text}`, 'f', ['id']), ['id', ';', '\t', 'x', '""']],
  ['exact JSON', (text) => [parseExactJson(text), jsonParts(text)], ['"a"', ':', '-', '1', '.', 'NaN', '\\']],
])('any text is read as %s, or refused in words', async ([, read, pieces]) => {
  const failure = (text) => {
    try {
      read(text);
    } catch (error) {
      return error instanceof ExgenError && error.problems.length > 0 ? undefined : error;
    }
  };
  await fc.assert(
    fc.property(textOf(...pieces, ...'[]{},"\n '), (text) => void expect(failure(text)).toBeUndefined()),
    { ...SEEDED, numRuns: 400 },
  );
});

test('in JSON, every part has the line and the typed form that the YAML parser finds', async () => {
  const long = '"'.repeat(300);
  const pathsIn = (value) =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, part]) => [[key], ...pathsIn(part).map((path) => [key, ...path])])
      : [];
  await fc.assert(
    fc.property(json, (value) => {
      const text = JSON.stringify({ [long]: [long, long], value, n: 1 }, null, 1).replace(/1\n}$/, '1.10\n}');
      const [own, yaml] = [parseJsonSource(text, 'f'), parseSource(`${text} # no JSON`, 'f')];
      const paths = [...pathsIn(own.value), ['value', 'absent', 0]];
      expect(paths.map(own.lineOf)).toEqual(paths.map(yaml.lineOf));
      expect(own.typed(['n'])).toBe('1.10');
    }),
    SEEDED,
  );
});

test('JSON comes apart into its items, and reads exactly', async () => {
  await fc.assert(
    fc.property(fc.array(json), fc.bigInt(), (items, integer) => {
      const texts = items.map((item) => JSON.stringify(item, null, 1));
      const list = `[${texts.join(' ,')}]`;
      const rounded = JSON.stringify(parseExactJson(list), (_, each) =>
        typeof each === 'bigint' ? Number(each) : each,
      );
      expect([jsonParts(list), rounded]).toEqual([texts, JSON.stringify(items)]);
      expect(parseExactJson(`[${integer}, ${integer}.0]`)).toEqual([integer, Number(integer)]);
    }),
    SEEDED,
  );
});

test('a table reads back with any delimiter, each row with its line', async () => {
  const cell = textOf(...'a,;\t|"\n é').map((text) => text.trim() || 'x');
  const form = fc.record({ delimiter: fc.constantFrom(...',;\t|'), quoted: fc.boolean() });
  await fc.assert(
    fc.property(fc.array(fc.record({ id: cell, brief: cell })), form, (rows, options) => {
      let text = `A title\n\n${stringify([['id', 'brief']], options)}`;
      const expected = rows.map((cells) => {
        const line = text.split('\n').length;
        text += `${stringify([[cells.id, cells.brief]], options)}\n`;
        return { line, cells };
      });
      expect(parseTable(text, 'f', ['id', 'brief'])).toEqual(expected);
    }),
    SEEDED,
  );
});

test('no cell that exgen writes is a formula, and no text is lost', async () => {
  await fc.assert(
    fc.property(textOf(...'=+-@\t\r\n,"a'), (text) => {
      const cells = parse(toCsv([text, 'x'], [[text, 'x']]), { record_delimiter: '\n' }).map(([first]) => first);
      expect(cells.filter((cell) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
      expect(cells.map((cell) => cell.replace(/^'/, ''))).toEqual([text, text]);
    }),
    SEEDED,
  );
});

test('trees have one digest exactly when they hold the same files, in any order', async () => {
  await fc.assert(
    fc.property(trees, trees, (a, b) => {
      expect(treeDigest(new Map([...tree(a)].reverse()))).toBe(treeDigest(tree(a)));
      expect(treeDigest(tree(a)) === treeDigest(tree({ ...a, ...b }))).toBe(Bun.deepEquals({ ...a }, { ...a, ...b }));
    }),
    SEEDED,
  );
});

test('a zip or tar file gives its files back and, with any byte changed, is read or refused in words', async () => {
  const tar = async (files) => {
    const packed = [...files].map(([path, content]) => ({ path, size: content.length, content: [content] }));
    return Buffer.concat(await Array.fromAsync(writeTar(packed)));
  };
  const untar = async (bytes) => {
    const files = new Map();
    await readTar([bytes], async ({ path, content }) => files.set(path, Buffer.concat(await Array.fromAsync(content))));
    return files;
  };
  const formats = fc.constantFrom([writeZip, (bytes) => readZip(bytes, 'f')], [tar, untar]);
  await fc.assert(
    fc.asyncProperty(trees, formats, fc.nat(), async (files, [pack, unpack], at) => {
      const bytes = await pack(tree(files));
      expect(treeDigest(await unpack(bytes))).toBe(treeDigest(tree(files)));
      bytes[at % bytes.length] ^= 0x55;
      expect(await unpack(bytes).catch((error) => error)).toSatisfy(
        (end) => end instanceof Map || end instanceof ExgenError,
      );
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
