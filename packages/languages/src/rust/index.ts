import { defineLanguage } from '../language.ts';
import { cargoTest } from './cargo-test.ts';
import { program } from './program.ts';
import { syntax } from './syntax/index.ts';

export const rust = defineLanguage({
  id: 'rust',
  name: 'Rust',
  aliases: ['rs'],
  extensions: ['.rs'],
  startsAtMain: true,
  program,
  frameworks: [cargoTest],
  testGuide: "`#[test]` functions in `tests/tests/*.rs`, which use the crate that the program's `Cargo.toml` names",
  syntax,
});
