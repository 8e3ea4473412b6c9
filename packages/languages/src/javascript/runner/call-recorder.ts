// Records the calls that reach a program from outside. Each of its modules ends by passing its exports to `watch`.
import type { Outcome, Step, Term } from '../../core/replay/terms.ts';
import { hasMethods, isOwnPrototype, OPAQUE, toTerm, watchErrors } from './terms.ts';

type Files = Pick<typeof import('node:fs'), 'appendFileSync' | 'statSync'>;
type Callable = (...args: unknown[]) => unknown;
type Place = Pick<Step, 'owner' | 'module' | 'receiver'>;

export interface RecorderSettings {
  /** How the path of each of the program's modules ends. */
  paths: string[];
  classes: string[];
  /** The functions whose result the tests never throw away. */
  chained: string[];
  /** The tests also use the program in a way that is not recorded. */
  isPartial: boolean;
}

const MOST_CALLS = 3000;
/** Enough to see past the recorder's own frames, and one of a method such as `map`. */
const FRAMES = 8;

/** All modules of a program share one. */
export function openRecorder(files: Files, settings: RecorderSettings): Recorder {
  const shared = globalThis as { $exgenRecorder?: Recorder };
  shared.$exgenRecorder ??= new Recorder(files, settings);
  return shared.$exgenRecorder;
}

class Recorder {
  readonly #settings: RecorderSettings;
  readonly #report: (step: Step, outcome: Outcome) => void;
  readonly #describeError = watchErrors();
  /** What each proxy stands for. */
  readonly #targets = new WeakMap<object, object>();
  readonly #exported = new WeakMap<object, Place>();
  readonly #patched = new WeakSet<object>();
  readonly #ids = new WeakMap<object, number>();
  #nextId: number;
  #calls = 0;
  #isInside = false;

  constructor({ appendFileSync, statSync }: Files, settings: RecorderSettings) {
    const [path, { stringify }] = [`${process.env.HOME}/exgen-output.jsonl`, JSON];
    this.#settings = settings;
    this.#report = (step, outcome) => appendFileSync(path, `${stringify({ step, outcome })}\n`);
    // Each test file has a recorder of its own. The earlier ones have written more bytes than ids.
    this.#nextId = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (settings.isPartial) this.#reportGap('');
  }

  /** What to export in place of `value`. Without `name`, its members are the module's exports. */
  watch(value: unknown, module: string, name?: string): unknown {
    if (Object(value) !== value || this.#targets.has(value as object)) return value;
    const place = { ...(name && { owner: name }), module };
    if (typeof value === 'function') {
      if (value.prototype && 'message' in value.prototype && 'name' in value.prototype) return value;
      this.#exported.set(value, place);
      this.#patch(value, (self) => this.#exported.get(self as object) ?? place);
      return this.#wrap(value as Callable, { kind: 'call', name: name ?? value.name }, () => ({ module }));
    }
    if (!hasMethods(value)) {
      // No step has made such an object, so calls on it show as gaps.
      this.#describe(value);
      return value;
    }
    const members = (Object.isFrozen(value) ? { ...value } : value) as Record<string, unknown>;
    if (name) this.#patch(members, () => place);
    else for (const key of Object.keys(members)) Reflect.set(members, key, this.watch(members[key], module, key));
    return members;
  }

  /** Puts a proxy in place of each method, getter and setter. */
  #patch(holder: object, locate: (self: unknown) => Place): void {
    if (this.#patched.has(holder)) return;
    this.#patched.add(holder);
    for (const key of Reflect.ownKeys(holder)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(holder, key) as PropertyDescriptor;
      if (key === 'constructor' || !(get || set || typeof value === 'function')) continue;
      const name = String(key);
      // No step can stand for an assignment, or for a method such as `Symbol.iterator`.
      const wrap = (member: unknown, kind: Step['kind'], isStep = typeof key === 'string'): Callable =>
        this.#wrap(member as Callable, { kind, name, ...(!isStep && { args: [OPAQUE] }) }, locate);
      const accessors = { get: get && wrap(get, 'get'), set: set && wrap(set, 'call', false) };
      if (!Reflect.defineProperty(holder, key, get || set ? accessors : { value: wrap(value, 'call') }))
        this.#reportGap(name);
    }
  }

  #wrap(member: Callable, step: Omit<Step, 'args'>, locate: (self: unknown) => Place): Callable {
    const proxy: Callable = new Proxy(member, {
      apply: (_, given, args) => {
        // A proxy has none of the private fields of its class.
        const self = this.#targets.get(given) ?? given;
        if (this.#isInside) return Reflect.apply(member, self, args);
        return this.#record({ ...step, ...locate(self) }, args, () => Reflect.apply(member, self, args));
      },
      construct: (_, args, type) => {
        const construct = (): object => Reflect.construct(member, args, type === proxy ? member : type);
        if (this.#isInside) return construct();
        // What a test's own subclass does is not known.
        const more = type === proxy ? {} : { args: [OPAQUE] };
        return this.#record({ ...step, kind: 'new', ...locate(undefined), ...more }, args, construct);
      },
    });
    this.#targets.set(proxy, member);
    return proxy;
  }

  #record<T>(head: Omit<Step, 'args'>, args: unknown[], call: () => T): T {
    if (this.#calls > MOST_CALLS || this.#isCalledByProgram()) return call();
    if (this.#calls++ === MOST_CALLS) this.#reportGap(head.name);
    this.#isInside = true;
    const step: Step = { args: args.map((arg) => this.#describe(arg)), ...head };
    try {
      const result = call();
      if (Object.prototype.toString.call(result) !== '[object Promise]') this.#reportResult(step, result);
      else
        (result as Promise<unknown>).then(
          (value) => this.#reportResult({ ...step, isAsync: true }, value),
          (error) => this.#report({ ...step, isAsync: true }, { error: this.#describeError(error) }),
        );
      return result;
    } catch (error) {
      this.#report(step, { error: this.#describeError(error) });
      throw error;
    } finally {
      this.#isInside = false;
    }
  }

  /** The program also runs between the calls of a test: as it loads, after an `await`, in a generator or a timer. */
  #isCalledByProgram(): boolean {
    const { prepareStackTrace, stackTraceLimit } = Error;
    const listFiles = (_: Error, frames: NodeJS.CallSite[]): string =>
      frames.map((each) => each.getFileName()).join('\n');
    Object.assign(Error, { prepareStackTrace: listFiles, stackTraceLimit: FRAMES });
    // Bun names the recorder's own frames by the URL of the module that has evaluated it.
    const [own, ...files] = `${new Error().stack}`.split('\n');
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    return files.some((file) => file !== own && this.#settings.paths.some((path) => file.endsWith(path)));
  }

  #reportResult(step: Step, result: unknown): void {
    // A right program may return a new object where this one returns `this`, so later steps must use the result.
    if (this.#ids.has(result as object) && this.#settings.chained.includes(step.name))
      this.#ids.set(result as object, this.#nextId++);
    if (hasMethods(result)) this.#adopt(result);
    const value = this.#describe(result);
    this.#report(step, { value });
    // The test may go on to run the program through it, as through a function or a generator.
    if (JSON.stringify(value).includes('{"kind":"opaque"}')) this.#reportGap(step.name);
  }

  /** A step that cannot be replayed, by which the recording is known to be incomplete. */
  #reportGap(name: string): void {
    this.#report({ kind: 'call', name, args: [OPAQUE] }, {});
  }

  #describe(whole: unknown): Term {
    return toTerm(whole, (value) => {
      if (isOwnPrototype(Object.getPrototypeOf(value), this.#settings.classes)) this.#adopt(value);
      const id = this.#ids.get(value);
      if (id === undefined) return undefined;
      const fields = Object.entries(Object.getOwnPropertyDescriptors(value))
        .filter(
          ([name, each]) => each.enumerable && !each.get && typeof each.value !== 'function' && /^[a-z]/i.test(name),
        )
        .map(([name]) => name);
      return { kind: 'object', id, fields };
    });
  }

  /** From now on, calls on this object are recorded. */
  #adopt(object: object): void {
    if (this.#ids.has(object)) return;
    this.#ids.set(object, this.#nextId++);
    const locate = (self: unknown): Place => {
      const type = Object(self).constructor;
      const owner = this.#exported.get(type)?.owner ?? type?.name;
      return { ...(owner !== 'Object' && { owner }), receiver: this.#ids.get(self as object) ?? -1 };
    };
    this.#patch(object, () => locate(object));
    const { classes } = this.#settings;
    for (let type = Object.getPrototypeOf(object); isOwnPrototype(type, classes); type = Object.getPrototypeOf(type))
      this.#patch(type, locate);
  }
}
