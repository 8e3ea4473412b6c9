export class Emitter {
  #events = new Map();

  #entries(event) {
    if (!this.#events.has(event)) this.#events.set(event, new Set());
    return this.#events.get(event);
  }

  on(event, listener) {
    this.#entries(event).add({ listener, once: false });
  }

  once(event, listener) {
    this.#entries(event).add({ listener, once: true });
  }

  off(event, listener) {
    const entries = this.#entries(event);
    entries.delete([...entries].find((entry) => entry.listener === listener));
  }

  emit(event, ...args) {
    const entries = this.#entries(event);
    let calls = 0;
    for (const entry of [...entries]) {
      if (!entries.has(entry)) continue;
      if (entry.once) entries.delete(entry);
      entry.listener(...args);
      calls++;
    }
    return calls;
  }
}
