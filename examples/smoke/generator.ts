// A mock generator. It delivers the exercises beside it: whole when careful, and mostly with a slip when sloppy.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Request {
  case: { id: string };
  repetition: number;
  parameters: { style: 'careful' | 'sloppy' };
  output_dir: string;
}

const { case: subject, repetition, parameters, output_dir }: Request = await Bun.stdin.json();
const at = (path: string): string => join(output_dir, path);
const edit = (path: string, from: string, to: string): void =>
  writeFileSync(at(path), readFileSync(at(path), 'utf8').replace(from, to));

const SLIPS: Record<string, () => void> = {
  'collatz 1': () => edit('solution/collatz.js', 'steps = 0', 'steps = 1'),
  'collatz 2': () => cpSync(at('solution'), at('starter'), { recursive: true }),
  'leap-year 1': () => edit('solution/leap-year.js', 'year % 400', 'year % 4000'),
  'median 1': () => edit('solution/median.js', '(a, b) => a - b', ''),
  'median 2': () => writeFileSync(at('statement.md'), '# The median\n\nTODO\n'),
  'run-length 1': () => rmSync(at('tests'), { recursive: true }),
  'run-length 2': () => edit('solution/run-length.js', 'function encode', 'function compress'),
  'brackets 2': () => edit('solution/brackets.js', 'return expected.length === 0', 'return true'),
  'flatten 1': () => cpSync(at('solution'), at('starter'), { recursive: true }),
};

cpSync(join(import.meta.dirname, 'exercises', subject.id), output_dir, { recursive: true });
if (parameters.style === 'sloppy') SLIPS[`${subject.id} ${repetition}`]?.();
console.log(JSON.stringify({ status: 'completed', model: 'mock', usage: { model_calls: 0 } }));
