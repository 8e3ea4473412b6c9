import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { EXERCISE, scratch, tree, within } from '@exgen/testing/files';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { importFrom } from '../fixtures/import-from.ts';
import { findExercises } from '../index.ts';

const zip = (files) => zipSync(Object.fromEntries(tree(files)));

describe('Exercism', () => {
  const exercise = (files, more) =>
    scratch({ '.meta/config.json': JSON.stringify({ files }), '.docs/instructions.md': 'Do it.', ...more });

  test('JavaScript: calls are switched on, and the reference moves up', async () => {
    const { text } = await importFrom(
      exercise(
        { solution: ['a.js'], test: ['a.spec.js'], example: ['.meta/proof.ci.js'] },
        {
          'a.js': '',
          '.meta/proof.ci.js': "import x from '../lib';",
          'a.spec.js': "import { test, xtest } from '@jest/globals';\nxtest('a');\nxdescribe('b');\ntest.skip('c');",
        },
      ),
    );
    expect([text('solution/a.js'), text('tests/a.spec.js')]).toEqual([
      "import x from './lib';",
      "import { test, xtest } from '@jest/globals';\ntest('a');\ndescribe('b');\ntest.skip('c');",
    ]);
  });

  test('C++: every test is switched on, and the example may be only a header', async () => {
    const { text, imported } = await importFrom(
      exercise(
        { solution: ['a.cpp', 'a.h'], test: ['a_test.cpp'], example: ['.meta/example.h'] },
        {
          'a.cpp': 'stub',
          'a.h': '',
          '.meta/example.h': 'whole',
          'test/catch.hpp': 'x',
          'a_test.cpp': '#if defined(EXERCISM_RUN_ALL_TESTS)\n#endif',
        },
      ),
    );
    expect(['solution/a.cpp', 'solution/a.h', 'tests/test/catch.hpp', 'tests/a_test.cpp'].map(text)).toEqual([
      'stub',
      'whole',
      'x',
      '#if 1\n#endif',
    ]);
    expect(imported.showsTests).toBe(true);
  });

  test('Rust: the example brings its own manifest, and no test is ignored', async () => {
    const { text } = await importFrom(
      exercise(
        { solution: ['src/lib.rs', 'Cargo.toml'], example: ['.meta/example.rs'] },
        {
          'src/lib.rs': '',
          'Cargo.toml': 'plain',
          '.meta/example.rs': 'whole',
          '.meta/Cargo-example.toml': 'more',
          'tests/a.rs': '#[test]\n#[ignore]\nfn a() {}',
        },
      ),
    );
    expect(['solution/src/lib.rs', 'solution/Cargo.toml', 'starter/Cargo.toml', 'tests/tests/a.rs'].map(text)).toEqual([
      'whole',
      'more',
      'plain',
      '#[test]\n\nfn a() {}',
    ]);
  });

  test('TypeScript: type tests are refused, and a missing comma is noted', async () => {
    const config = (hasTypeTests) =>
      `{"files": {"solution": ["a.ts"], "example": [".meta/proof.ci.ts"]}\n"custom": {"flag.tests.tstyche": ${hasTypeTests}}}`;
    const folder = (hasTypeTests) =>
      exercise({}, { '.meta/config.json': config(hasTypeTests), '.meta/proof.ci.ts': 'whole' });
    const { text, imported } = await importFrom(folder(false));
    expect([text('solution/a.ts'), imported.notes]).toEqual(['whole', [expect.stringContaining('lacks a comma')]]);
    await expect(importFrom(folder(true))).rejects.toThrow('TSTyche');
  });

  test('Java: the whole reference folder is laid over, and lines stay', async () => {
    const { text, paths, imported } = await importFrom(
      exercise(
        { solution: ['src/main/java/A.java'] },
        {
          'build.gradle': '',
          'src/main/java/A.java': 'starter',
          '.meta/src/reference/java/A.java': 'a',
          '.meta/src/reference/java/B.java': 'b',
          'src/test/java/ATest.java': 'import x.Disabled;\n@Disabled("Remove (it)")\n@Ignore\n@DisabledOnOs\n@Test',
        },
      ),
    );
    expect(paths).toBe(
      'exercise.json solution/src/main/java/A.java solution/src/main/java/B.java starter/src/main/java/A.java statement.md tests/build.gradle tests/src/test/java/ATest.java',
    );
    expect(text('tests/src/test/java/ATest.java')).toBe('import x.Disabled;\n\n\n@DisabledOnOs\n@Test');
    expect(imported.originOf('solution/src/main/java/B.java')).toBe('.meta/src/reference/java/B.java');
  });

  test("C: the starter's header stays where the reference has none", async () => {
    const { text } = await importFrom(
      exercise(
        { solution: ['a.c', 'a.h'] },
        {
          'a.c': '',
          'a.h': 'header',
          '.meta/example.c': 'body',
          'test_a.c': '{\n  TEST_IGNORE();\n}',
          'test-framework/unity.c': 'TEST_IGNORE();',
        },
      ),
    );
    expect(['solution/a.c', 'solution/a.h', 'tests/test_a.c', 'tests/test-framework/unity.c'].map(text)).toEqual([
      'body',
      'header',
      '{\n  \n}',
      'TEST_IGNORE();',
    ]);
  });
});

describe('Artemis', () => {
  const details = (language = 'PYTHON') =>
    `{"type": "programming", "type": "programming", "title": "T", "programmingLanguage": "${language}", "problemStatement": "stale"}`;
  const course = {
    'problem-statement.md': 'fresh',
    'template/a.py': '0',
    'solution/a.py': '1',
    'tests/a_test.py': 't',
    'variants/1/solution/a.py': 'x',
  };
  const inner = zip({
    'c-t-exercise.zip': zip({ 'a.py': '0', '.git/HEAD': '' }),
    'c-t-solution.zip': zip({ 'a.py': '1' }),
    'c-t-tests/a_test.py': 't',
  });
  const exported = { 'Exercise-Details-T.json': details(), 'Problem-Statement-T.md': 'fresh', 'c-t-1.zip': inner };

  test.for([
    ['a course folder', { ...course, 'exercise-details.json': details() }],
    ['an export, nested', { 'Material-c-t.zip': zip(exported) }],
    ['an export that was unpacked once', within('Material', exported)],
  ])('%s', async ([, files]) => {
    const { paths, text, settings, others } = await importFrom(scratch(files));
    expect([paths, text('statement.md'), others]).toEqual([
      'exercise.json solution/a.py starter/a.py statement.md tests/a_test.py',
      'fresh',
      [],
    ]);
    expect(settings).toMatchObject({ title: 'T', language: 'python', mount: 'assignment' });
  });

  test('another language is refused by name', async () => {
    await expect(importFrom(scratch({ ...course, 'exercise-details.json': details('ASSEMBLER') }))).rejects.toThrow(
      'Artemis exercises in ASSEMBLER',
    );
  });
});

describe('Kattis', () => {
  const base = {
    'data/sample/1.in': '',
    'data/sample/1.ans': '',
    'data/sample/1.desc': '',
    'submissions/accepted/a.py': '',
    'submissions/accepted/old.py': '#!/usr/bin/env python2',
    'submissions/accepted/x.hs': '',
    'submissions/wrong_answer/two/Main.java': '',
  };

  test('the legacy format', async () => {
    const folder = scratch({
      ...base,
      'problem.yaml': 'validator_flags: float_tolerance 1e-4\nlimits: { memory: 256 }',
      'data/secret/g/testdata.yaml': 'output_validator_flags: case_sensitive',
      'problem_statement/problem.en.tex': '\\problemname{Named}',
      'output_validators/unused/v.cc': '',
    });
    symlinkSync('../../sample/1.in', join(folder, 'data/secret/g/1.in'));
    const { paths, settings, imported } = await importFrom(folder);
    expect(paths).toBe(
      'exercise.json programs/wrong_answer/two/Main.java solution/a.py statement.md tests/sample/1.ans tests/sample/1.in tests/secret/g/1.in',
    );
    expect(settings).toMatchObject({
      title: 'Named',
      framework: 'io',
      compare: {
        case_sensitive: false,
        float_tolerance: 1e-4,
        groups: { 'secret/g': { case_sensitive: true, float_tolerance: 1e-4 } },
      },
      limits: { time_multiplier: 5, memory_mb: 256 },
      programs: [{ path: 'programs/wrong_answer/two', expect: 'wrong_answer', language: 'java' }],
    });
    expect(imported.notes[0]).toContain('accepted/old.py, accepted/x.hs');
    expect(imported.originOf('programs/wrong_answer/two')).toBe('submissions/wrong_answer/two');
  });

  test('the new format', async () => {
    const { settings, text } = await importFrom(
      scratch({
        ...base,
        'problem.yaml': 'problem_format_version: 2025-09\nname: { sv: Hej, en: Hello }\nlimits: { time_limit: 1.5 }',
        'data/test_group.yaml': 'output_validator_args: [strict, 3]',
        'output_validator/v.py': 'v',
        'statement/problem.sv.md': 'sv',
        'statement/problem.en.md': 'en',
        'submissions/submissions.yaml': 'wrong_answer/two: { permitted: [AC, WA] }',
      }),
    );
    expect(settings).toMatchObject({
      title: 'Hello',
      compare: { checker: 'checker', checker_args: ['strict', '3'] },
      limits: { seconds: 1.5 },
      programs: [],
    });
    expect(['statement.md', 'tests/checker/v.py'].map(text)).toEqual(['en', 'v']);
  });

  test.for([
    ['validation: custom interactive', 'interactive problems'],
    ['type: [scoring, multi-pass]', 'multi-pass problems'],
    ['validator_flags: fuzzy', 'no flag "fuzzy"'],
  ])('%s is refused by name', async ([yaml, message]) => {
    await expect(importFrom(scratch({ ...base, 'problem.yaml': yaml }))).rejects.toThrow(message);
  });

  test('a link out of the package is refused', async () => {
    const folder = scratch({ ...base, 'problem.yaml': '' });
    symlinkSync(join(scratch({ private: '' }), 'private'), join(folder, 'data/sample/2.in'));
    await expect(importFrom(folder)).rejects.toThrow('a link to a place outside');
  });
});

describe('zip files', () => {
  const patched = (files, change) => {
    const bytes = Buffer.from(zip(files));
    change(bytes, bytes.indexOf('PK\x01\x02', 0, 'latin1'));
    return bytes;
  };
  const nested = (depth) =>
    depth === 0
      ? zip({ a: '' })
      : zip(Object.fromEntries([...'abcdefghijk'].map((name) => [`${name}.zip`, nested(depth - 1)])));

  test.for([
    ['a way out', zip({ '../evil': '' }), 'leads outside'],
    ['a way out, as Windows writes it', zip({ 'a\\..\\..\\evil': '' }), 'leads outside'],
    ['an absolute path', zip({ '/evil': '' }), 'leads outside'],
    ['a link', patched({ link: '/etc' }, (bytes, at) => bytes.writeUInt32LE(0o120777 * 2 ** 16, at + 38)), 'is a link'],
    [
      'a huge expansion',
      patched({ big: 'x'.repeat(999) }, (bytes, at) => bytes.writeUInt32LE(2 ** 31, at + 24)),
      'expands to more than 512 MiB',
    ],
    [
      'an expansion that it does not declare',
      patched({ big: 'x'.repeat(99_999) }, (bytes, at) => bytes.writeUInt32LE(10, at + 24)),
      'too many bytes',
    ],
    ['a changed byte', patched({ a: 'x' }, (bytes, at) => bytes.writeUInt32LE(1, at + 16)), 'damaged'],
    ['half a file', zip(EXERCISE).subarray(0, 200), 'not a zip file'],
  ])('%s is refused', async ([, bytes, message]) => {
    await expect(findExercises(join(scratch({ 'x.zip': bytes }), 'x.zip'))).rejects.toThrow(message);
  });

  test('nested archives share one allowance', async () => {
    const found = await findExercises(join(scratch({ 'x.zip': nested(3) }), 'x.zip'));
    await expect(found[0].read()).rejects.toThrow('nested archives');
  });

  test('a folder of exercises is searched through, and a bad zip hides none of them', async () => {
    const folder = scratch({
      ...within('week 1/a', EXERCISE),
      'bad.zip': 'x',
      'week 2.zip': zip({ ...within('bé', EXERCISE), '__MACOSX/._b': '' }),
    });
    expect((await findExercises(folder)).map(({ path, format }) => [path.slice(folder.length), format])).toEqual([
      ['/bad.zip', 'unknown'],
      ['/week 1/a', 'bundle'],
      ['/week 2.zip/bé', 'bundle'],
    ]);
  });
});
