import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJson } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';

export const ADAPTER = ['sh', 'adapter.sh'];

const SYSTEMS = ['a', 'b'];
const REPETITIONS = 5;

/** Writes `benchmark.yaml`, whose run has the id `bench`, with its dataset and its adapter. No two candidates are alike. */
export function writeStudy(folder: string, attempts: number, concurrency: number): void {
  const perCase = SYSTEMS.length * REPETITIONS;
  if (attempts % perCase !== 0) throw new ExgenError('input', `Give a number of attempts that ${perCase} divides.`);
  const cases = Array.from({ length: attempts / perCase }, (_, index) => ({
    id: `case-${index}`,
    brief: `Print ${index}.`,
    language: 'python',
    tests: [{ input: '', output: `${index}` }],
  }));
  const config = {
    id: 'bench',
    task: 'solution',
    dataset: 'cases.json',
    repetitions: REPETITIONS,
    concurrency,
    systems: SYSTEMS.map((id) => ({ id, version: '1', command: ADAPTER })),
    evaluators: [{ id: 'bundle', evaluator: 'bundle' }],
  };
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(import.meta.dirname, 'adapter.sh'), join(folder, 'adapter.sh'));
  writeFileSync(join(folder, 'cases.json'), toJson(cases));
  writeFileSync(join(folder, 'benchmark.yaml'), toJson(config));
}
