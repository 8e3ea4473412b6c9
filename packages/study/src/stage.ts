import type { LedgerWriter } from '@exgen/ledger';
import { createMask, findProgram, type Mask, unsetVariables, type Variables } from '@exgen/process';
import { ExgenError, type PlannedEvaluator, type PlannedSystem, type Reporter, type Stop } from '@exgen/protocol';
import type { Coordinator } from '@exgen/queue';
import { type Sinks, type Trace, withTelemetry } from '@exgen/telemetry';
import { describeEnvironment, foldersOf } from './workplace.ts';

/** How a caller steers a long piece of work, and watches it. */
export interface Controls {
  stop: Stop;
  reporter: Reporter;
  /** Has workers do the jobs. False also gives up the tries that workers were given earlier. */
  queue?: Coordinator | false;
}

type Program = PlannedSystem | PlannedEvaluator;

/** Does one stage of a run under a root span, with the secrets of all its programs masked in whatever is saved. */
export async function inStage<T>(
  ledger: LedgerWriter,
  stage: string,
  more: readonly Variables[],
  { isQueued, ...listeners }: Pick<Sinks, 'warn' | 'intake'> & { isQueued?: boolean },
  work: (trace: Trace, mask: Mask) => Promise<T>,
): Promise<T> {
  if (!isQueued) ledger.workAt({ environment: await describeEnvironment(stage), folders: foldersOf(ledger) });
  const { systems, evaluators } = ledger.plan();
  const mask = createMask([...systems, ...evaluators, ...more]);
  const sink = (file: string) => (line: string) => ledger.files.appendLog(file, line);
  const sinks = { log: sink('exgen.log'), spans: sink('spans.jsonl'), mask, ...listeners };
  return withTelemetry(sinks, 'run', { 'exgen.run': ledger.info.id, 'exgen.stage': stage }, (trace) =>
    // If the run has gone, that is the cause of whatever else was thrown.
    work(trace, mask).finally(() => ledger.requireInPlace()),
  );
}

/** Throws unless each program can start here, with every variable that it names. */
export function checkPrograms(programs: readonly Program[], folder: string): void {
  const lacks = programs.flatMap((program) => {
    const found = program.command ? findProgram(program.command[0] ?? '', folder) : undefined;
    return [
      ...(found && 'cause' in found ? [`${program.id} cannot start. ${found.cause}`] : []),
      ...unsetVariables(program).map(
        (name) => `${program.id} needs the variable ${name}, which is not set. Export it; exgen reads no .env file.`,
      ),
    ];
  });
  if (lacks.length > 0) throw new ExgenError('environment', lacks.join('\n'));
}

/** A plan is saved as it is, so it must not hold the value of a secret. */
export function checkSecrets(programs: readonly Program[], reporter: Reporter): void {
  const mask = createMask(programs);
  const exposed = programs.find(
    ({ command, parameters }) => !Bun.deepEquals([command, parameters], mask.value([command, parameters])),
  );
  if (exposed) {
    throw new ExgenError(
      'input',
      `The command or the parameters of ${exposed.id} hold the value of a secret. Pass it only by its name, under "env".`,
    );
  }
  for (const name of mask.exempt)
    reporter.warn(
      `${name} is not masked, since its value is very short or a plain number. List it under "secrets" if it is one.`,
    );
}
