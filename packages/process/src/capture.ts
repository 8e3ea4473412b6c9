import type { Mask } from './mask.ts';

/** Keeps the start and the end of a stream, and counts the rest. */
export class Capture {
  bytes = 0;
  readonly #half: number;
  readonly #head: Uint8Array[] = [];
  readonly #tail: Uint8Array[] = [];
  #dropped = 0;
  #headBytes = 0;

  constructor(keepBytes: number) {
    this.#half = keepBytes / 2;
  }

  add(chunk: Uint8Array): void {
    this.bytes += chunk.length;
    const forHead = chunk.subarray(0, this.#half - this.#headBytes);
    if (forHead.length > 0) this.#head.push(forHead);
    this.#headBytes += forHead.length;
    if (forHead.length < chunk.length) this.#tail.push(chunk.subarray(forHead.length));
    for (let excess = this.bytes - this.#dropped - 2 * this.#half; excess > 0; ) {
      const first = this.#tail.shift() as Uint8Array;
      if (first.length > excess) this.#tail.unshift(first.subarray(excess));
      this.#dropped += Math.min(first.length, excess);
      excess -= first.length;
    }
  }

  text(mask?: Mask): string {
    const render = (chunks: Uint8Array[]): string => {
      const text = Buffer.concat(chunks).toString();
      return mask ? mask.text(text) : text;
    };
    if (this.#dropped === 0) return render([...this.#head, ...this.#tail]);
    // Half a secret would not be recognised, so both edges of the cut go too.
    const edge = mask?.longest ?? 0;
    const head = render(this.#head);
    return `${head.slice(0, Math.max(0, head.length - edge))}\n[... output cut ...]\n${render(this.#tail).slice(edge)}`;
  }
}
