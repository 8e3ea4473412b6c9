import { writeZip } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { EXERCISE, scratch, tree, write } from '@exgen/testing/files';
import { textsOf, WAYS_TO_SAVE } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findExercises, readBundle } from './index.ts';

/** Undefined where it refuses with a message. */
async function unlessRefused(read) {
  try {
    return await read();
  } catch (error) {
    expect(error).toBeInstanceOf(ExgenError);
  }
}

const FORMATS = {
  bundle: EXERCISE,
  Exercism: {
    '.meta/config.json': '{ "files": { "solution": ["a.py"], "test": ["a_test.py"], "example": [".meta/b.py"] } }',
    '.meta/b.py': 'def f(): pass',
    '.docs/instructions.md': 'Do it.',
    'a.py': 'def f(): pass',
    'a_test.py': 'import a',
  },
  Artemis: {
    'exercise-details.json': '{ "title": "T", "programmingLanguage": "JAVA", "maxPoints": 1 }',
    'problem-statement.md': 'Do it.',
    'template/A.java': 'class A {}',
    'solution/A.java': 'class A {}',
    'tests/ATest.java': 'class ATest {}',
  },
  Kattis: {
    'problem.yaml': 'name: Café\nvalidator_flags: float_tolerance 1e-4\nlimits:\n  memory: 256\n',
    'data/secret/testdata.yaml': 'output_validator_flags: case_sensitive\n',
    'data/secret/1.in': '1\n',
    'data/secret/1.ans': '1\n',
    'statement/problem.tex': '\\problemname{Café}',
    'submissions/submissions.yaml': 'accepted/b.py: { permitted: [AC] }\n',
    'submissions/accepted/a.py': 'print(1)\n',
  },
  'loose files': {
    'README.md': '# Café\n',
    'solution.py': 'def f(): pass\n',
    'starter.py': 'def f(): pass\n',
    'test_x.py': 'from calc import f\n',
  },
};

test.for(Object.entries(FORMATS))('%s: whatever one file contains, it is imported or refused', async ([, files]) => {
  const folder = scratch(files);
  let accepted = 0;
  const noise = textsOf(
    '{¦}¦[¦]¦"¦: ¦,¦- ¦&a ¦*a¦null¦1¦name¦files¦limits¦from ¦import ¦def f(¦.¦../¦public class ¦# ',
  );
  const edit = fc.tuple(fc.constantFrom(...Object.keys(files)), fc.nat(), fc.nat(12), fc.oneof(noise, fc.json()));
  const property = fc.asyncProperty(edit, fc.boolean(), async ([path, offset, length, text], isWhole) => {
    const [old, at] = [files[path], offset % files[path].length];
    write(folder, { [path]: isWhole ? text : old.slice(0, at) + text + old.slice(at + length) });
    const imported = await unlessRefused(async () => (await findExercises(folder))[0].read());
    write(folder, { [path]: old });
    if (!imported) return;
    accepted++;
    expect(readBundle(imported.bundle).tests.size).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect(accepted).toBeGreaterThan(10);
});

test.for(Object.entries(FORMATS))('%s: it is the same exercise however it was saved', async ([format, files]) => {
  const read = async (save) => {
    const saved = tree(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])));
    const [found] = await findExercises(scratch({ 'même nom.zip': await writeZip(saved) }));
    const { bundle } = await found.read();
    const { statement, settings, findings } = readBundle(bundle);
    return { format: found.format, paths: [...bundle.keys()], statement, settings, findings };
  };
  const clean = await read((text) => text);
  expect(clean).toMatchObject({ format, findings: [] });
  const { 'Windows-1252': inCodePage, ...inUnicode } = WAYS_TO_SAVE;
  for (const save of Object.values(inUnicode)) expect(await read(save)).toEqual(clean);
  expect(await read(inCodePage)).toEqual(JSON.parse(JSON.stringify(clean).replaceAll('é', '\uFFFD')));
});
