import { type Case, ExgenError, type PlannedEvaluator, type PlannedSystem, type Reporter } from '@exgen/protocol';
import { unsetVariables } from './environment.ts';
import { createMask } from './mask.ts';
import { findProgram } from './run-process.ts';
import { isPassphrase, NOT_SECRET, PASSPHRASES, readSecrets } from './secrets.ts';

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

/** Refuses a secret that masking would tear out of candidates, and a plan that contains one, since it is saved as it is. */
export function checkSecrets(
  programs: readonly Program[],
  reporter: Pick<Reporter, 'warn'>,
  cases: Iterable<Case> = [],
): void {
  const guessable = readSecrets(programs).find(({ kind }) => kind === 'guessable');
  if (guessable)
    throw unmaskable(guessable.name, 'is only words, a number or very short', isPassphrase(guessable.value));
  const mask = createMask(programs);
  for (const each of mask.longest > 0 ? cases : []) {
    const found = mask.find(Buffer.from(JSON.stringify(each)).toString('latin1'));
    if (found) throw unmaskable(found.name, `occurs in the case ${mask.text(each.id)}`);
  }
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
      `${name} is not masked, since its value is only words, a number or very short. If it is a secret, give it a long random value.`,
    );
}

function unmaskable(name: string, why: string, mayBePassphrase = false): ExgenError {
  return new ExgenError(
    'input',
    `The value of the secret ${name} ${why}, so masking it would damage candidates. ` +
      `Give it a long random value; or, if it may be saved and published, set ${NOT_SECRET}=${name}.` +
      (mayBePassphrase
        ? ` If it is a passphrase that no program contains, set ${PASSPHRASES}=${name} to mask it.`
        : ''),
  );
}
