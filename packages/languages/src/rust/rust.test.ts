import { tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { findMutations, rewrite } from '../index.ts';
import { registryDependencies } from './manifest.ts';
import { readLibtest } from './report.ts';

test('results come from the log, and the output only explains them', () => {
  const output = `test a ... ok
test b ... \nthread 'b' (7) panicked at src/lib.rs:3:5:\nleft: 1\nright: 2\nnote: run with\nFAILED
test c - should panic ... FAILED
test m::d ... ignored, too slow
test e ... ok
`;
  expect(
    readLibtest(output, 'ok a\nfailed b\nfailed: wrong panic\n  expected: "x" c\nignored: too slow m::d\n'),
  ).toMatchObject([
    { id: 'a', status: 'passed' },
    { id: 'b', status: 'failed', message: 'left: 1\nright: 2', file: 'src/lib.rs', line: 3 },
    { id: 'c', status: 'failed' },
    { id: 'm::d', status: 'skipped' },
    { id: 'e', status: 'unreported' },
  ]);
});

test('of Cargo.toml, only what crates.io has is fetched', () => {
  const text =
    '[dependencies]\nrand = { version = "0.8", features = ["std"] }\nown = { path = "..", version = "1" }\nfar = { git = "x" }\nodd = "1\\"\\n[patch]"\n[dev-dependencies]\nsame = "*"\n';
  const { names, tables } = registryDependencies(tree({ 'Cargo.toml': text }));
  expect(names).toEqual(['rand', 'same']);
  expect(Bun.TOML.parse(tables).dependencies).toEqual({
    rand: { package: 'rand', version: '0.8', features: ['std'], 'default-features': true },
  });
});

test("messages, types and the program's own tests are not mutated", async () => {
  const text =
    'fn f(p: (u8, [u8; 2])) -> u8 {\n    let n = g(p.0).expect("why");\n    (1u8..=n).rev().fold(n, h)\n}\n#[cfg(test)]\nmod t { fn u() -> u8 { 1 + 1 } }\n';
  const { mutants, guts } = await findMutations('lib.rs', text);
  expect([mutants.map((each) => each.text), guts.size]).toEqual([['(1u8..=n)', '..', '2u8'], 1]);
});

test('a variable that a format string or a field names keeps its name', async () => {
  const text =
    'fn f() -> P {\n    let x = 1;\n    let y = 2;\n    let z = 3;\n    println!("{y}");\n    P { x, w: z }\n}\n';
  expect((await rewrite('lib.rs', text, 'locals', () => true)).renamed).toEqual(['z']);
});
