export class LRUCache<K, V> {
  private entries = new Map<K, V>();
  private capacity: number;

  constructor(capacity: number) {
    if (!Number.isInteger(capacity) || capacity < 1) throw new RangeError("bad capacity");
    this.capacity = capacity;
  }

  get size(): number { return this.entries.size; }

  has(key: K): boolean { return this.entries.has(key); }

  get(key: K): V | undefined {
    if (!this.entries.has(key)) return undefined;
    const value = this.entries.get(key) as V;
    this.set(key, value);
    return value;
  }

  set(key: K, value: V): void {
    this.entries.delete(key);
    this.entries.set(key, value);
    if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value as K);
  }
}
