import { readFileSync, statSync } from 'node:fs';
import { ReadableStream as WebStream } from 'node:stream/web';
import { ExgenError, errorCode, messageOf, problemsError } from '@exgen/protocol';
import { type Chunks, fileChunks } from './chunks.ts';
import { displayPath, isFile } from './names.ts';
import { readStart, readText } from './read.ts';

const [MAGIC, ARMOR] = ['age-encryption.org/', '-----BEGIN AGE ENCRYPTED FILE-----'];
const MAX_KEY_FILE_BYTES = 2 ** 20;
/** The text form is decoded in memory. */
const MAX_ARMOR_BYTES = 256 * 2 ** 20;

/** Who may read what is encrypted: recipients, or whoever knows a passphrase. */
export interface EncryptOptions {
  recipient?: readonly string[];
  recipientsFile?: readonly string[];
  /** The name of the variable that contains it. */
  passphraseEnv?: string;
}

export interface DecryptOptions {
  /** Files as from `age-keygen`. */
  identity?: readonly string[];
  passphraseEnv?: string;
}

export type Encrypt = (plain: Chunks) => Chunks;

export function isEncrypted(file: string): boolean {
  const start = readMagic(file);
  return start.startsWith(MAGIC) || start.startsWith(ARMOR);
}

/** Undefined when no reader is named. Mistakes in the keys show here, before any work. */
export async function encryptFor({
  recipient = [],
  recipientsFile = [],
  passphraseEnv,
}: EncryptOptions): Promise<Encrypt | undefined> {
  const keys = [...recipient.map((text) => ({ text, file: '--recipient' })), ...recipientsFile.flatMap(readKeys)];
  if (keys.length === 0 && passphraseEnv === undefined) return undefined;
  if (keys.length > 0 && passphraseEnv !== undefined)
    throw new ExgenError('input', 'age encrypts either to recipients or with a passphrase. Give one of the two.');
  const encrypter = new (await import('age-encryption')).Encrypter();
  if (passphraseEnv !== undefined) encrypter.setPassphrase(passphraseIn(passphraseEnv));
  for (const { text, ...place } of keys) {
    try {
      encrypter.addRecipient(text.trim());
    } catch {
      // The text is not quoted, since it may be a secret key.
      const suggestion = /^AGE-SECRET-KEY/i.test(text)
        ? 'It is a secret key; "age-keygen -y FILE" prints its recipient.'
        : 'One starts with age1, as from "age-keygen". SSH keys and plug-ins are not supported.';
      throw problemsError([{ ...place, message: 'This is not an age recipient.', suggestion }]);
    }
  }
  return async function* (plain) {
    yield* await encrypter.encrypt(toStream(plain));
  };
}

/** The content of a file is not what was encrypted, or packed. */
export class CorruptedError extends ExgenError {
  constructor(message: string) {
    super('input', message);
  }
}

/** Throws `CorruptedError` on the way, at the first piece that is not authentic. */
export async function* decryptFile(file: string, keys: DecryptOptions): Chunks {
  const { armor, Decrypter } = await import('age-encryption');
  const decrypter = new Decrypter();
  const { identity = [], passphraseEnv } = keys;
  if (identity.length === 0 && passphraseEnv === undefined)
    throw new ExgenError('input', `${displayPath(file)} is encrypted. Give --identity FILE or --passphrase-env NAME.`);
  if (passphraseEnv !== undefined) decrypter.addPassphrase(passphraseIn(passphraseEnv));
  for (const { text, ...place } of identity.flatMap(readKeys)) {
    try {
      decrypter.addIdentity(text);
    } catch {
      const suggestion =
        'One starts with AGE-SECRET-KEY-, as from "age-keygen". SSH keys and plug-ins are not supported.';
      throw problemsError([{ ...place, message: 'This is not an age identity.', suggestion }]);
    }
  }
  const isArmored = readMagic(file).startsWith(ARMOR);
  if (isArmored && statSync(file).size > MAX_ARMOR_BYTES)
    throw new ExgenError('input', `${displayPath(file)} is too large for age's text form. Decrypt it with "age -d".`);
  try {
    const encrypted = isArmored ? [armor.decode(readFileSync(file, 'latin1'))] : fileChunks(file);
    yield* await decrypter.decrypt(toStream(encrypted));
  } catch (error) {
    if (/^E[A-Z]+$/.test(errorCode(error) ?? '')) throw error;
    if (messageOf(error).startsWith('no identity matched'))
      throw new ExgenError('input', `${displayPath(file)} is not encrypted for this identity or passphrase.`);
    throw new CorruptedError(`It was changed or cut short after it was encrypted (${messageOf(error)}).`);
  }
}

function readKeys(file: string): { text: string; file: string; line: number }[] {
  if (isEncrypted(file))
    throw problemsError([{ file, message: 'This key file is encrypted.', suggestion: 'Decrypt it with "age -d".' }]);
  const keys = readText(file, MAX_KEY_FILE_BYTES)
    .split('\n')
    .map((text, index) => ({ text: text.trim(), file, line: index + 1 }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
  if (keys.length === 0) throw problemsError([{ file, message: 'It has no key.' }]);
  return keys;
}

function passphraseIn(variable: string): string {
  const passphrase = process.env[variable];
  if (passphrase) return passphrase;
  // The name is not quoted, since it may be the passphrase itself.
  throw new ExgenError(
    'environment',
    'The variable that --passphrase-env names is not set, or is empty. Export it, and give only its name.',
  );
}

function readMagic(file: string): string {
  return isFile(file) ? readStart(file, ARMOR.length).toString('latin1') : '';
}

function toStream(chunks: Chunks): ReadableStream<Uint8Array> {
  return WebStream.from(chunks) as unknown as ReadableStream<Uint8Array>;
}
