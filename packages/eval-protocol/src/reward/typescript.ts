import { dirname, extname, isAbsolute, resolve } from 'node:path';
import type { Score } from '@exgen/evaluators';
import { readText } from '@exgen/files';
import { messageOf } from '@exgen/protocol';
import { groundTruth } from '../row.ts';
import * as scoring from '../scoring.ts';
import { session } from './built-in.ts';
import type { CallReward } from './parameters.ts';

const SCORING = 'exgen/scoring';

export const SCRIPT_EXTENSIONS = ['.ts', '.mts', '.js', '.mjs'];

/** The function is the user's own and runs in this process. Only the scorer runs the reply, in the sandbox. */
export const callTypeScript: CallReward = async ({ module, function: name, params, isolation }, judged) => {
  // The scorer of the exgen that runs, wherever that is installed and whatever the project's node_modules contains.
  Bun.plugin({
    name: SCORING,
    setup: (build) => void build.module(SCORING, () => ({ exports: { ...scoring }, loader: 'object' })),
  });
  const scores: Score[] = [];
  Object.assign(session, { isolation, onScore: (score: Score) => scores.push(score) });
  const reward = (await import(resolve(module)))[name];
  if (typeof reward !== 'function') throw new Error(`${module} exports no function "${name}".`);
  if (!judged) return { evidence: {} };
  try {
    const answer = await reward({ ...params, messages: judged.messages, ground_truth: groundTruth(judged.subject) });
    const only = scores.length === 1 ? scores[0] : undefined;
    const toolchains = Object.assign({}, ...scores.map(({ versions }) => versions));
    return { answer, evidence: { toolchains, test_results: only?.tests, extracted_code: only?.extracted } };
  } catch (error) {
    throw new Error(`The reward threw: ${messageOf(error)}`, { cause: error });
  }
};

/** A script and all that it imports, but for installed packages. What cannot be read is left for loading to report. */
export function scriptFiles(entry: string): string[] {
  const files = new Set([entry]);
  for (const file of files) {
    if (![...SCRIPT_EXTENSIONS, '.cjs', '.cts'].includes(extname(file))) continue;
    for (const path of localImports(file)) if (isAbsolute(path) && !path.includes('/node_modules/')) files.add(path);
  }
  return [...files];
}

function localImports(file: string): string[] {
  const leniently = <T>(find: () => T[]): T[] => {
    try {
      return find();
    } catch {
      return [];
    }
  };
  const source = readText(file).replace(/^#!.*/, '');
  return leniently(() => new Bun.Transpiler({ loader: 'ts' }).scanImports(source))
    .filter(({ path }) => /^[./]/.test(path))
    .flatMap(({ path }) => leniently(() => [Bun.resolveSync(path, dirname(file))]));
}
