import { looksRandom } from '@exgen/files';
import { ExgenError, type PlannedEvaluator, type PlannedSystem } from '@exgen/protocol';
import { isHarmless, NOT_SECRET } from './secrets.ts';

type Program = Pick<PlannedSystem | PlannedEvaluator, 'id' | 'command' | 'parameters'>;

const ALWAYS_SECRET = /((api|access|secret)_?key|(api|access|auth)_?token|client_?secret|passw(or)?d|authorization)$/i;
/** Also of `sort_key` and `stop_token`, so the value decides. */
const MAYBE_SECRET = /(key|token|secret|credential)s?$/i;
/** A variable or a file that has the key. */
const REFERENCE =
  /^(Bearer )?(\$\{?\w+\}?|(env:|os\.environ\/)\w+|[A-Z][A-Z\d]*(_[A-Z\d]+)+|(\.{1,2}|~|\/[a-z]+)\/.+)$/;

/** A key that stands in a config, and so in the run's plan. */
export interface WrittenKey {
  program: string;
  name: string;
  value: string;
}

export function writtenKeys(programs: readonly Program[]): WrittenKey[] {
  return programs.flatMap(({ id, command, parameters }) =>
    [...namedTexts('', parameters), ...namedArguments(command ?? [])]
      .filter(([name, value]) => isKey(name, value))
      .map(([name, value]) => ({ program: id, name, value: value.replace(/^Bearer /, '') })),
  );
}

/** A run that has `recorded` the key already goes on, since a refusal would take nothing back. */
export function refuseWrittenKeys(programs: readonly Program[], recorded: readonly Program[] = []): void {
  const known = new Set(writtenKeys(recorded).map(({ value }) => value));
  const key = writtenKeys(programs).find(({ value }) => !known.has(value));
  if (!key) return;
  throw new ExgenError(
    'input',
    `The config gives ${key.program} a key as ${key.name}, which the run would save in plain text. Export it as a variable, ` +
      `name that under "secrets", and read it there; or, if it may be saved, set ${NOT_SECRET}=${key.name}.`,
  );
}

function isKey(name: string, value: string): boolean {
  if (isHarmless(name, value.replace(/^Bearer /, '')) || REFERENCE.test(value)) return false;
  return ALWAYS_SECRET.test(name.replaceAll('-', '_')) || (MAYBE_SECRET.test(name) && looksRandom(value));
}

function namedTexts(name: string, value: unknown): [string, string][] {
  if (typeof value === 'string') return [[name, value]];
  if (Array.isArray(value)) return value.flatMap((item) => namedTexts(name, item));
  return Object.entries(value ?? {}).flatMap(([key, inner]) => namedTexts(key, inner));
}

/** `--name value`, `--name=value` and `NAME=value`. */
function namedArguments(command: readonly string[]): [string, string][] {
  return command.flatMap((word, index): [string, string][] => {
    const [, name, value = command[index + 1]] = /^(?:--|(?=\w+=))([\w-]+)(?:=(\S*))?$/.exec(word) ?? [];
    return name && value && !value.startsWith('--') ? [[name, value]] : [];
  });
}
