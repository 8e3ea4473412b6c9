import hooks from 'node:async_hooks';

/**
 * jest-circus follows which test is running with an AsyncLocalStorage, which slows every promise down. While tests run
 * one at a time, a variable does as well. `start` loads jest-circus before it returns.
 */
export function withSerialStorage<T>(isSerial: () => boolean, start: () => T): T {
  const { AsyncLocalStorage } = hooks;
  class SerialStorage extends AsyncLocalStorage<unknown> {
    #current: unknown;

    override run<R>(store: unknown, work: () => R): R {
      if (!isSerial()) return super.run(store, work);
      const outer = this.#current;
      const leave = (): void => void (this.#current = outer);
      this.#current = store;
      const result = work();
      Promise.resolve(result).then(leave, leave);
      return result;
    }

    override getStore(): unknown {
      return isSerial() ? this.#current : super.getStore();
    }
  }
  Object.assign(hooks, { AsyncLocalStorage: SerialStorage });
  try {
    return start();
  } finally {
    Object.assign(hooks, { AsyncLocalStorage });
  }
}
