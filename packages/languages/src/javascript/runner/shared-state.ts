// Jest gives each test file new globals and modules, but Node's own modules, classes and timers are the process's.
// This undoes what a test file did to those.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';

const load = createRequire(process.execPath);
/** What these start may outlast a test. */
const LASTING = /^(net|https?|http2|tls|dgram|cluster|worker_threads|timers|timers\/promises)$/;
const PARALLEL = /^(child_process|cluster|worker_threads)$/;
/** They are loaded on first use, which takes long. */
const LAZY_GLOBALS = ['crypto', 'performance', 'Buffer'];
const STREAM_METHODS = ['write', 'read', 'on', 'isTTY', 'columns'];

const originals = new Map<object, PropertyDescriptorMap>();
const used = new Set<string>();
const undo: (() => void)[] = [];
const folder = process.cwd();
let resources = 0;

export function watchSharedState(): void {
  for (const name of ['setTimeout', 'setInterval', 'setImmediate'] as const) {
    const clear = name === 'setImmediate' ? clearImmediate : clearTimeout;
    after(globalThis, name, (timer) => undo.push(() => clear(timer as never)));
  }
  // Each that stays enabled slows down every promise, and keeps its test's memory.
  const storages = new Set<AsyncLocalStorage<unknown>>();
  after(AsyncLocalStorage.prototype, 'run', (_, storage) => {
    if (storages.has(storage)) return;
    storages.add(storage);
    undo.push(() => storages.delete(storage) && storage.disable());
  });
  remember(globalThis, 0);
  for (const { value } of Object.values(Object.getOwnPropertyDescriptors(globalThis))) remember(value, 1);
  for (const name of LAZY_GLOBALS) remember(Reflect.get(globalThis, name), 1);
  for (const stream of [process.stdin, process.stdout, process.stderr]) {
    const own = STREAM_METHODS.map((name) => [name, Object.getOwnPropertyDescriptor(stream, name)] as const);
    always.push(() => {
      for (const [name, descriptor] of own)
        descriptor ? Reflect.defineProperty(stream, name, descriptor) : Reflect.deleteProperty(stream, name);
    });
  }
  always.push(() => process.stdin.removeAllListeners('data'), process.chdir.bind(process, folder));
  resources = process.getActiveResourcesInfo().length;
}

const always: (() => void)[] = [];

/** A test is about to get this module of Node. */
export function noteCoreModule(specifier: string): void {
  const name = specifier.replace(/^node:/, '');
  if (used.has(name) || name === 'process') return;
  used.add(name);
  const module = load(`node:${name}`);
  remember(module, 1);
  if (name === 'fs') remember(module.promises, 0);
}

export function usesOtherProcesses(): boolean {
  return [...used].some((name) => PARALLEL.test(name));
}

/** False if something is left that only the end of the process removes. */
export function restoreSharedState(): boolean {
  let isClean = [...originals].filter(([object, descriptors]) => !restore(object, descriptors)).length === 0;
  for (const step of [...undo.splice(0), ...always]) step();
  // Bun does not tell what is open.
  if ([...used].some((name) => LASTING.test(name)))
    isClean &&= !process.versions.bun && process.getActiveResourcesInfo().length <= resources;
  used.clear();
  return isClean;
}

/** `depth` counts objects within it. A class's prototype goes with the class. */
function remember(object: unknown, depth: number): void {
  if (Object(object) !== object || originals.has(object as object) || object === process) return;
  const descriptors = Object.getOwnPropertyDescriptors(object);
  originals.set(object as object, descriptors);
  for (const [name, { value }] of Object.entries<PropertyDescriptor>(descriptors))
    if (name === 'prototype' || (depth > 0 && /^[A-Z][a-z]|^URL/.test(name) && typeof value === 'function'))
      remember(value, 0);
}

function restore(object: object, descriptors: PropertyDescriptorMap): boolean {
  let isRestored = true;
  for (const name of Object.getOwnPropertyNames(object))
    if (!Object.hasOwn(descriptors, name)) isRestored = Reflect.deleteProperty(object, name) && isRestored;
  for (const name of Object.keys(descriptors)) {
    const [was, is] = [descriptors[name] as PropertyDescriptor, Object.getOwnPropertyDescriptor(object, name)];
    if (!is || !Object.is(is.value, was.value) || is.get !== was.get)
      isRestored = Reflect.defineProperty(object, name, was) && isRestored;
  }
  return isRestored;
}

function after<T extends object>(owner: T, name: keyof T, note: (result: unknown, self: T) => unknown): void {
  owner[name] = new Proxy(owner[name] as T[keyof T] & object, {
    apply(call, self, values) {
      const result = Reflect.apply(call as never, self, values);
      note(result, self);
      return result;
    },
  });
}
