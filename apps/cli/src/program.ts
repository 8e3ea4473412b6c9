import { resolve } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { ExgenCommand } from './command.ts';
import { adapter } from './commands/adapter.ts';
import { archive } from './commands/archive.ts';
import { artemis } from './commands/artemis.ts';
import { calibrate } from './commands/calibrate.ts';
import { check } from './commands/check.ts';
import { compare } from './commands/compare.ts';
import { convert } from './commands/convert.ts';
import { dataset } from './commands/dataset.ts';
import { doctor } from './commands/doctor.ts';
import { evaluate } from './commands/evaluate.ts';
import { importExercises } from './commands/import.ts';
import { init } from './commands/init.ts';
import { exportRows, show, status, verify } from './commands/inspect.ts';
import { plan, validate } from './commands/plan.ts';
import { release } from './commands/release.ts';
import { report } from './commands/report.ts';
import { review } from './commands/review.ts';
import { resume, run } from './commands/run.ts';
import { score } from './commands/score.ts';
import { site } from './commands/site.ts';
import { strengthen } from './commands/strengthen.ts';
import { study } from './commands/study.ts';
import { testProgram } from './commands/test.ts';
import { worker } from './commands/worker.ts';

// Each command imports the packages that it needs when it runs, so that --help is quick.
const GROUPS: Record<string, ((program: ExgenCommand) => void)[]> = {
  'Start here:': [init, study, score, doctor],
  'Connect a system:': [adapter, artemis],
  'Exercises:': [check, strengthen, testProgram, convert, importExercises, calibrate],
  'One stage at a time:': [validate, plan, run, resume, evaluate, release, site],
  'Many machines:': [worker],
  'Look at a run:': [status, report, compare, show, exportRows, verify, review],
  'Keep evidence private:': [archive, dataset],
};

export function createProgram(): ExgenCommand {
  const program = new ExgenCommand('exgen')
    .description('A benchmark for systems that generate programming exercises.')
    .version(manifest.version)
    .enablePositionalOptions()
    .helpCommand(false)
    .exitOverride();
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  program.examples('init my-study', 'study my-study/benchmark.yaml', 'check week-1/', 'release create --help');
  const home = resolve(import.meta.dirname, '../../..');
  program.addHelpText('after', `\nThe manual (docs/README.md) and examples/ are in ${home}`);
  return program.helpCommand(true);
}
