import { join } from 'node:path';
import { isRun } from '@exgen/ledger';
import { COURSE } from './exercises.ts';

/** A command that is run until it ends with 0. Paths are from the folder of the round. */
export interface Stage {
  name: string;
  /** At most, in one round. */
  kills: number;
  args(folder: string): string[];
  /** It prints no progress while it writes there, so a change in these folders sets off the kill. */
  writesTo?: string[];
  /** Its folder of batch files. */
  batch?: string;
  /** It does all of its work again when it is run again. */
  isRepeatable?: boolean;
}

/** The commands one by one. They build no site, which would cost more than all of them together. */
export const STAGES: readonly Stage[] = [
  { name: 'generation', kills: 14, args: (folder) => runOrResume(folder, 'benchmark.yaml', 'crash') },
  { name: 'evaluation', kills: 10, args: () => ['evaluate', 'crash'] },
  {
    name: 'release',
    kills: 10,
    args: () => ['release', 'create', 'crash', '--out', '.exgen/releases/crash', '--replace'],
    writesTo: ['.exgen/releases'],
    isRepeatable: true,
  },
  {
    name: 'batch files of the llm adapter',
    kills: 8,
    args: (folder) => runOrResume(folder, 'batch.yaml', 'batch'),
    writesTo: ['to-write'],
    batch: 'to-write',
  },
  {
    name: 'batch files of the solver',
    kills: 8,
    args: () => ['evaluate', 'batch'],
    writesTo: ['to-solve'],
    batch: 'to-solve',
  },
  ...Object.keys(COURSE).map((name) => ({
    name: 'strengthen --write',
    kills: 2,
    args: () => ['strengthen', `course/${name}`, '--write', '--set', 'mutants=5'],
    writesTo: [`course/${name}/tests`],
  })),
];

export const STUDY: Stage = { name: 'study', kills: Number.POSITIVE_INFINITY, args: () => ['study', 'benchmark.yaml'] };

function runOrResume(folder: string, config: string, id: string): string[] {
  return isRun(join(folder, '.exgen/runs', id)) ? ['resume', id] : ['run', config];
}
