import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { displayPath, isVacant, publishFolder, readTree, removeFolder, writeTree } from '@exgen/files';
import { isRun, runFolder } from '@exgen/ledger';
import { type Controls, ExgenError, type Summary } from '@exgen/protocol';
import { runResults } from '@exgen/results';
import type { Generated } from '@exgen/runner';
import { type Evaluated, evaluateRun, type ResumeOptions, resumeRun, startRun } from '@exgen/study';
import { type ResultFiles, writeResultFiles } from './result-files.ts';
import { type EvalOptions, translate } from './translate.ts';

export interface EvalEnd extends Generated {
  evaluators: Evaluated['evaluators'];
  summary: Summary;
  files: ResultFiles | undefined;
}

/** Generates, scores and writes the result files. `announce` gets the run's id before the first request. */
export async function startEval(
  options: EvalOptions,
  controls: Controls,
  announce: (id: string) => void,
): Promise<EvalEnd> {
  const { id, folder, files, outputs, warnings, checkReward } = await translate(options);
  if (existsSync(runFolder(id)))
    throw new ExgenError(
      'input',
      `The run ${id} exists already. Continue with "exgen resume ${id}", or choose another --id.`,
    );
  for (const warning of warnings) controls.reporter.warn(warning);
  // Nothing is paid for that could not then be scored and written.
  await checkReward(controls.stop.drain);
  for (const file of outputs) {
    mkdirSync(dirname(file), { recursive: true });
    accessSync(dirname(file), constants.W_OK);
  }
  // A start that was killed may have left these very files.
  const [other] = isVacant(folder) ? [] : [...readTree(folder).keys()].filter((path) => !files.has(path));
  if (other)
    throw new ExgenError(
      'input',
      `${join(displayPath(folder), other)} would be lost. Move it, or choose another --id.`,
    );
  await publishFolder(folder, (draft) => writeTree(files, draft), { replace: true });
  try {
    announce(id);
    return await finish(await startRun(join(folder, 'benchmark.yaml'), { id }, controls), undefined, controls);
  } finally {
    if (!isRun(runFolder(id))) removeFolder(folder);
  }
}

/** Asks only for the replies that are missing, and scores only what has no score. */
export async function resumeEval(run: string, options: ResumeOptions, controls: Controls): Promise<EvalEnd> {
  return finish(await resumeRun(run, options, controls), options.config, controls);
}

async function finish(generated: Generated, config: string | undefined, controls: Controls): Promise<EvalEnd> {
  const { folder } = generated;
  const options = { config, concurrency: availableParallelism() };
  const { drain } = controls.stop;
  const evaluated = drain.aborted ? undefined : await evaluateRun(folder, { kind: 'plan' }, options, controls);
  return {
    ...generated,
    state: drain.aborted ? 'stopped' : generated.state,
    evaluators: evaluated?.evaluators ?? [],
    summary: runResults(folder).summary,
    files: writeResultFiles(folder, config),
  };
}
