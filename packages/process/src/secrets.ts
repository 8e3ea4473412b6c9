import { isWords } from '@exgen/files';
import type { Variables } from './environment.ts';

/** Names, with commas between them, whose values the user declares harmless. No plan's digest depends on it. */
export const NOT_SECRET = 'EXGEN_NOT_SECRET';
/** The same for passphrases, which are masked although they are words. */
export const PASSPHRASES = 'EXGEN_PASSPHRASES';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD/i;
/** `DB_PASSWORD` is one, and `MAX_TOKENS` or `TOKENIZER` only mentions one. */
const CREDENTIAL_NAME = /(KEY|TOKEN|SECRET|PASSWORD)_?\d*$/i;

const SHORTEST_SECRET = 6;
/** Up to this length, letters may be a name such as `strncpy`, however they are spelt. */
const LONGEST_WORD = 15;
const WORD_OR_NUMBER = /^(\d+|\p{Lu}+|\p{Lu}?\p{Ll}+(\p{Lu}\p{Ll}{2,})*)$/u;

/** What is given as the key of a local server that checks none, or of exgen's stand-ins, in lower case and without punctuation. */
const PLACEHOLDER =
  /^(sk)?(.?|x+|empty|none|null|na|ollama|lmstudio|vllm|local|dummy|fake|unused|placeholder|anything|rehearsal|(no|not)(key)?(needed|required|used)?)(api)?(key)?$/;

/** A variable that is a secret by its name or by declaration, and is set. */
export interface Secret {
  name: string;
  value: string;
  /**
   * `guessable` values occur in ordinary programs, which masking would damage. A `setting` has such a value, and a name
   * that only mentions a secret.
   */
  kind: 'secret' | 'guessable' | 'setting' | 'placeholder';
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Whether they are set or not, but for those that the user declares harmless. */
export function secretNames(owners: readonly Variables[]): string[] {
  const harmless = namesIn(NOT_SECRET);
  const names = owners.flatMap(({ env, secrets }) => [...secrets, ...env.filter(isSecretName)]);
  return [...new Set(names)].filter((name) => !harmless.includes(name));
}

export function readSecrets(owners: readonly Variables[]): Secret[] {
  const declared = new Set(owners.flatMap(({ secrets }) => secrets));
  const classify = (name: string, value: string): Secret['kind'] => {
    if (isPlaceholder(value)) return 'placeholder';
    if (!isGuessable(value) || (isPassphrase(value) && namesIn(PASSPHRASES).includes(name))) return 'secret';
    return declared.has(name) || CREDENTIAL_NAME.test(name) ? 'guessable' : 'setting';
  };
  return secretNames(owners).flatMap((name) => {
    const value = process.env[name]?.trim();
    return value ? { name, value, kind: classify(name, value) } : [];
  });
}

export function isGuessable(value: string): boolean {
  return isShortWord(value) || isPassphrase(value);
}

export function isShortWord(value: string): boolean {
  return value.length < SHORTEST_SECRET || (value.length <= LONGEST_WORD && WORD_OR_NUMBER.test(value));
}

/** A gateway's key may be words after `sk-`, which no program contains by chance. */
export function isPassphrase(value: string): boolean {
  return isWords(value) && !value.startsWith('sk-') && !isShortWord(value);
}

function namesIn(variable: string): string[] {
  return (process.env[variable] ?? '').split(/[\s,]+/);
}

/** Whether the value of a variable that holds a key needs no masking. */
export function isHarmless(name: string, value: string): boolean {
  return isPlaceholder(value) || secretNames([{ env: [], secrets: [name] }]).length === 0;
}

function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value.toLowerCase().replace(/[-_ /.]/g, ''));
}
