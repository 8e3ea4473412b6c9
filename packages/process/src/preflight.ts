import { ExgenError, type PlannedEvaluator, type PlannedSystem, type Reporter } from '@exgen/protocol';
import { unsetVariables } from './environment.ts';
import { createMask } from './mask.ts';
import { findProgram } from './run-process.ts';

type Program = PlannedSystem | PlannedEvaluator;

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

/** A plan is saved as it is, so it must not contain the value of a secret. */
export function checkSecrets(programs: readonly Program[], reporter: Reporter): void {
  const mask = createMask(programs);
  const exposed = programs.find(
    ({ command, parameters }) => !Bun.deepEquals([command, parameters], mask.value([command, parameters])),
  );
  if (exposed) {
    throw new ExgenError(
      'input',
      `The command or the parameters of ${exposed.id} contain the value of a secret. Pass it only by its name, under "env".`,
    );
  }
  for (const name of mask.exempt)
    reporter.warn(
      `${name} is not masked, since its value is very short or a plain number. List it under "secrets" if it is one.`,
    );
}
