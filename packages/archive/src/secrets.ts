import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { displayPath, findKeys } from '@exgen/files';
import { AdapterFolders, type Ledger } from '@exgen/ledger';
import { checkSecrets, createMask, isSecretName, secretNames, writtenKeys } from '@exgen/process';
import { ExgenError, listSome, problemsError } from '@exgen/protocol';
import { isOpen } from '@exgen/runner';
import type { Payload } from './payload.ts';

const ENCRYPT = 'encrypt the archive with --recipient, --recipients-file or --passphrase-env';
const VALUE = 'the value of ';
const ENV_FILE = /^\.env|\.env$/;
/** A name with a literal value, as in a `.env` file, a script or a config. */
const ASSIGNMENT = /\b([A-Za-z_]\w{0,99})["']?[ \t]{0,9}[=:][ \t]{0,9}["']?([\w+/=@!#.-]{6,500})(?![\w+/=@!#.([-])/g;

/** Masks what a kill left in the folders of adapters. Without the values, only an encrypted archive may have those. */
export function maskAdapterFolders(ledger: Ledger, isEncrypted: boolean): void {
  const { plan, tries } = ledger.records();
  checkSecrets(ledger.programs(), { warn: () => {} });
  const mask = createMask(ledger.programs());
  const systems = new Map(plan.systems.map((system) => [system.id, system]));
  for (const attempt of plan.attempts) {
    const [own = [], system] = [tries.get(attempt.id), systems.get(attempt.system)];
    const last = own.at(-1);
    const folders = last && new AdapterFolders(ledger.folder, last);
    if (!folders || !system || (!isOpen(own, system, plan) && !existsSync(folders.output))) continue;
    if (!folders.mayHoldSecrets()) continue;
    folders.mask(mask);
    const unset = secretNames([system]).filter((name) => process.env[name] === undefined);
    if (unset.length > 0 && !isEncrypted)
      throw new ExgenError(
        'environment',
        `The attempt ${attempt.id} was cut off before its files were masked, so they may contain ${listSome(unset)}. ` +
          `Export that as it was for the run, or ${ENCRYPT}.`,
      );
  }
}

/** The other files cannot be masked, since digests cover them. `allowKeys` lets pass what only looks like a key. */
export async function refuseSecrets(ledger: Ledger, { files }: Payload, allowKeys = false): Promise<void> {
  const programs = ledger.programs();
  const [written] = writtenKeys(programs);
  if (written)
    throw new ExgenError(
      'input',
      `The run has recorded a key, as ${written.name} of ${written.program}. Nothing was archived: ${ENCRYPT}. ` +
        `If it may be saved, set EXGEN_NOT_SECRET=${written.name}.`,
    );
  const [mask, names] = [createMask(programs), secretNames(programs)];
  const findOwn = (text: string, file: string): { index: number; kind: string } | undefined => {
    const value = mask.find(text);
    if (value) return { index: value.index, kind: VALUE + value.name };
    const isEnvFile = ENV_FILE.test(basename(file));
    if (!isEnvFile && !names.some((name) => text.includes(name))) return undefined;
    const assigned = text
      .matchAll(ASSIGNMENT)
      .find(([, name = '', literal = '']) =>
        isEnvFile ? isSecretName(name) : names.includes(name) && /^(?=.*\d)(?=.*[a-z])/.test(literal),
      );
    return assigned && { index: assigned.index, kind: assigned[1] ?? '' };
  };
  const sources = files.map(({ source }) => ({ file: displayPath(String(source)), path: source }));
  const found = (await findKeys(sources, findOwn)).filter(({ kind }) => !allowKeys || kind.startsWith(VALUE));
  if (found.length === 0) return;
  const problems = found.map(({ file, line, kind }) => ({
    file: mask.text(file),
    line,
    message: kind.startsWith(VALUE) ? `It contains ${kind}.` : `This looks like a key (${kind}).`,
  }));
  const advice = `Nothing was archived. Remove the secret, or ${ENCRYPT}. If the keys are made up, pass --allow-keys.`;
  throw new ExgenError('input', `${problemsError(problems).message}\n${advice}`, problems);
}
