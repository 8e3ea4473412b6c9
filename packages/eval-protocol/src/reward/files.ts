import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { publishFile, readSource, valueAt, writeFile } from '@exgen/files';
import { findRun, Ledger } from '@exgen/ledger';
import { stringify } from 'yaml';
import { findOutputs } from '../translation.ts';
import { RewardParameters } from './parameters.ts';
import { pythonFiles } from './python.ts';
import { scriptFiles } from './typescript.ts';

/** A reward's module and what it imports, from the project's folder. They are part of the evaluator's identity. */
export async function sourceFiles(
  project: string,
  { language, module }: Pick<RewardParameters, 'language' | 'module'>,
): Promise<string[]> {
  if (language === 'python') return pythonFiles(project, module);
  const entry = join(project, module);
  return existsSync(entry) ? scriptFiles(entry).map((path) => relative(project, path)) : [];
}

/** For an amendment: an edited reward may import other files than before. It leaves an ordinary config alone. */
export async function relistRewardFiles(run: string, given?: string): Promise<void> {
  using ledger = new Ledger(findRun(run));
  const config = given ?? ledger.findConfig();
  if (!config || !findOutputs(ledger, config)) return;
  const benchmark = readSource(config).value;
  const evaluator = valueAt(benchmark, ['evaluators', 0]) as object;
  const { data: parameters } = RewardParameters.safeParse(valueAt(evaluator, ['parameters']));
  if (!parameters) return;
  const project = resolve(dirname(config), parameters.project);
  const kept = parameters.files.filter((file) => existsSync(join(project, file)));
  const files = [...new Set([...kept, ...(await sourceFiles(project, parameters))])];
  if (Bun.deepEquals(files, parameters.files)) return;
  Object.assign(evaluator, {
    files: files.map((file) => join(parameters.project, file)),
    parameters: { ...parameters, files },
  });
  publishFile(config, (draft) => writeFile(draft, stringify(benchmark)));
}
