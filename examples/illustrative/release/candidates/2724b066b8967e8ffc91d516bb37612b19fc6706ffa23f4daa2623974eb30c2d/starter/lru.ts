export class LRUCache<K, V> {
  constructor(capacity: number) {}
  get size(): number { throw new Error("TODO"); }
  has(key: K): boolean { throw new Error("TODO"); }
  get(key: K): V | undefined { throw new Error("TODO"); }
  set(key: K, value: V): void { throw new Error("TODO"); }
}
