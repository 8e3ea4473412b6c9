import { fileError, newSalt } from '@exgen/protocol';
import { isFile } from './names.ts';
import { publishFile } from './publish.ts';
import { readText } from './read.ts';
import { writeFile } from './write.ts';

/** Undefined when there is no such file. */
export function readSalt(file: string): string | undefined {
  if (!isFile(file)) return undefined;
  const salt = readText(file, 2 ** 10).trim();
  if (/^[0-9a-f]{64}$/.test(salt)) return salt;
  throw fileError(file, 'It is not a salt as exgen writes it.', 'Restore it from a copy, or move it away.');
}

export function writeSalt(file: string): string {
  const salt = newSalt();
  publishFile(file, (draft) => writeFile(draft, `${salt}\n`, { mode: 0o600, durable: true }));
  return salt;
}
