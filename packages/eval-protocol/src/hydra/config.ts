import { basename } from 'node:path';
import { isMapping, problemAt, valueAt } from '@exgen/files';
import { ExgenError, type Issue, nearest, type Problem, parseWith, problemsError, suggest } from '@exgen/protocol';
import type { z } from 'zod';
import { compose, type Layer } from './compose.ts';
import { Interpolator } from './interpolate.ts';
import { type Mapping, merge, nest } from './merge.ts';
import { applyOverride, type Override, parseOverride, parseValue } from './overrides.ts';

/** Hydra's YAML is version 1.1. */
const OLD_BOOLEANS: Record<string, boolean> = { yes: true, on: true, no: false, off: false };

interface Origins {
  name: string;
  layers: readonly Layer[];
  rest: readonly Override[];
}

/** A Hydra config with its defaults and overrides. It records which keys were asked for. */
export class HydraConfig {
  readonly #tree: Mapping;
  readonly #values: Interpolator;
  /** The overrides without a `+` of keys that no file has. */
  readonly #unknownOverrides: Override[];
  readonly #origins: Origins;

  constructor(folder: string, name: string, overrides: readonly string[], now: Date) {
    const job = basename(name).replace(/\.ya?ml$/, '');
    const hydra = { runtime: { cwd: process.cwd() }, job: { name: job, config_name: job } };
    const interpolator = (tree: Mapping, origins: Origins): Interpolator =>
      new Interpolator(merge({ hydra }, tree), now, (path, message) => {
        throw problemsError([locate({ path, message }, origins)]);
      });
    const { layers, rest } = compose(folder, name, overrides.map(parseOverride), (primary) =>
      [interpolator(primary.own, { name, layers: [primary], rest: [] }).at(['hydra', 'searchpath']) ?? []]
        .flat()
        .flatMap((url) => (typeof url === 'string' && /^(?:file:\/\/|(?!\w+:\/\/))(.+)$/.exec(url)?.[1]) || []),
    );
    const tree = layers.map(({ place, own }) => nest(place, own)).reduce(merge, {});
    this.#origins = { name, layers, rest };
    this.#unknownOverrides = rest.filter(({ key, adds }) => !adds && valueAt(tree, key.split('.')) === undefined);
    this.#tree = rest.reduce(applyOverride, tree);
    this.#values = interpolator(this.#tree, this.#origins);
  }

  /** The variables of the environment that went into what was asked for. */
  get variables(): ReadonlyMap<string, string> {
    return this.#values.variables;
  }

  /** A key that is null has no value, and one that is absent has `fallback`. */
  get<T>(key: string, schema: z.ZodType<T>, fallback?: T): T | undefined {
    const value = this.#values.at(key.split('.'));
    if (value === undefined || value === null) return value === null ? undefined : fallback;
    // A variable of the environment is always text, and a name may be all digits.
    const retyped =
      typeof value === 'string'
        ? (OLD_BOOLEANS[value.toLowerCase()] ?? parseValue(value.replace(/^[[{].*/s, ''), key))
        : value;
    const parsed = parseWith(schema, value, key.split('.'));
    if (parsed.ok) return parsed.value;
    const second = schema.safeParse(typeof value === 'number' ? String(value) : retyped);
    if (second.success) return second.data;
    throw problemsError(parsed.issues.map((issue) => locate(issue, this.#origins)));
  }

  require<T>(key: string, schema: z.ZodType<T>): T {
    const value = this.get(key, schema);
    if (value !== undefined) return value;
    throw new ExgenError('input', `The config has no ${key}. Add it there, or give ${key}=VALUE.`);
  }

  /** Keeps a key out of `unread`, without resolving it. */
  ignore(key: string): void {
    this.#values.read.add(key);
  }

  /** The keys that nothing has asked for. Throws if one is from the command line and looks like a typo, as Hydra does. */
  unread(): string[] {
    const read = [...this.#values.read];
    const leadsToRead = (key: string): boolean => read.some((each) => each.startsWith(`${key}.`));
    const isRead = (key: string): boolean => read.some((each) => `${key}.`.startsWith(`${each}.`));
    const typo = this.#unknownOverrides.find(
      ({ key }) => !isRead(key) && !leadsToRead(key) && !key.startsWith('hydra'),
    );
    if (typo) {
      const advice = nearest(typo.key, read)
        ? suggest(typo.key, read)
        : `To add it all the same, write +${typo.key}=VALUE.`;
      throw new ExgenError('input', `${typo.key} is neither in the config nor a key that this run reads. ${advice}`);
    }
    const within = (part: Mapping, above: string): string[] =>
      Object.entries(part).flatMap(([name, value]) => {
        const key = `${above}${name}`;
        if (isRead(key) || value === null || (typeof value === 'object' && Object.keys(value).length === 0)) return [];
        if (!leadsToRead(key)) return key;
        return isMapping(value) ? within(value, `${key}.`) : [];
      });
    return within(this.#tree, '');
  }
}

/** Places a mistake where its key, or else the nearest one above, got its value. */
function locate(issue: Issue, { name, layers, rest }: Origins): Problem {
  const { message, suggestion } = issue;
  for (let path = issue.path; path.length > 0; path = path.slice(0, -1)) {
    const override = rest.findLast(({ key, value }) => valueAt(nest(key.split('.'), value), path) !== undefined);
    if (override) return { file: `The override of ${override.key}`, message, suggestion };
    const layer = layers.findLast(({ place, own }) => valueAt(nest(place, own), path) !== undefined);
    if (layer) return problemAt(layer.source, { ...issue, path: path.slice(layer.place.length) });
  }
  return { file: name, message, suggestion };
}
