import { digestJson } from './digest.ts';

/** The keys under which two objects differ. A key that is null differs from one that is absent. */
export function changedKeys(
  before: object,
  now: object,
  keys: readonly string[] = Object.keys({ ...before, ...now }),
): string[] {
  const digestAt = (owner: object, key: string): string => digestJson({ value: Reflect.get(owner, key) });
  return keys.filter((key) => digestAt(before, key) !== digestAt(now, key));
}

/** A phrase for each key that differs, with both values. */
export function describeChanges(
  before: object,
  now: object,
  prefix: string,
  keys?: readonly string[],
  words = (was: string, is: string): string => `was ${was}, and is ${is}`,
): string[] {
  const show = (owner: object, key: string): string =>
    JSON.stringify(Reflect.get(owner, key) ?? undefined) ?? 'not set';
  return changedKeys(before, now, keys).flatMap((key) => {
    const [was, is] = [show(before, key), show(now, key)];
    return was === is ? [] : `${prefix}${key} ${words(was, is)}`;
  });
}
