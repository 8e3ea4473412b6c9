import { digestBytes } from '@exgen/protocol';
import { Bell } from './bell.ts';
import type { Link } from './link.ts';
import { BEAT_MS, KEEP_MS, KEYS } from './wire.ts';

const PIECE_BYTES = 512 * 1024;
/** Room for the largest candidate, state and response together. */
const MOST_PIECES = 512;

type Side = 'coordinator' | 'worker';
type Name = 'job' | 'checkpoint' | 'delivery';

/** The coordinator writes `order` and `job`, and the worker the rest. A parcel's field holds its label. */
const FIELDS = ['order', 'job', 'beat', 'started', 'checkpoint', 'delivery'] as const;
export type LineState = Record<(typeof FIELDS)[number], string | null>;

/** JSON that travels in pieces, so that no command is large and no beat waits long behind one. */
export interface Parcel {
  label: string;
  bytes: Buffer;
}

export function pack(value: unknown): Parcel {
  const bytes = Buffer.from(JSON.stringify(value));
  const pieces = Math.ceil(bytes.length / PIECE_BYTES);
  if (pieces > MOST_PIECES) throw new RangeError(`it is larger than ${(MOST_PIECES * PIECE_BYTES) / 2 ** 20} MiB`);
  return { label: `${pieces} ${digestBytes(bytes)}`, bytes };
}

/** The Redis hash through which one worker and one coordinator talk about one job. Either may find it emptied. */
export class Line {
  readonly bell = new Bell();
  readonly #link: Link;
  readonly #key: string;
  readonly #side: Side;
  readonly #beatMs: number;

  constructor(link: Link, ticket: string, leaseMs: number, side: Side) {
    this.#link = link;
    this.#key = KEYS.line(ticket);
    this.#side = side;
    this.#beatMs = Math.min(BEAT_MS, leaseMs / 5);
  }

  listen(): Promise<Disposable> {
    return this.#link.listen(`${this.#key}:${this.#side}`, this.bell);
  }

  ticks(signal: AbortSignal): AsyncGenerator<void> {
    return this.bell.ticks(this.#beatMs, signal);
  }

  async read(): Promise<LineState | undefined> {
    const values = await this.#link.attempt((redis) => redis.hmget(this.#key, ...FIELDS));
    return values && (Object.fromEntries(FIELDS.map((field, at) => [field, values[at]])) as LineState);
  }

  /** Whether Redis took it. With `ring`, the other side looks at once. */
  async write(fields: Record<string, string | Buffer>, { ring = false, alone = false } = {}): Promise<boolean> {
    const other = this.#side === 'worker' ? 'coordinator' : 'worker';
    const replies = await this.#link.transact((commands) => {
      if (alone) commands.del(this.#key);
      commands.hset(this.#key, fields).pexpire(this.#key, KEEP_MS);
      return ring ? commands.publish(`${this.#key}:${other}`, '') : commands;
    });
    return replies !== undefined;
  }

  /** The label goes last, so the parcel that it replaces stays whole until this one is. */
  async send(name: Name, { label, bytes }: Parcel, replaced?: string | null): Promise<boolean> {
    for (const [at, field] of piecesOf(name, label).entries())
      if (!(await this.write({ [field]: bytes.subarray(at * PIECE_BYTES, (at + 1) * PIECE_BYTES) }))) return false;
    if (!(await this.write({ [name]: label }, { ring: true }))) return false;
    const stale = replaced && replaced !== label ? piecesOf(name, replaced) : [];
    if (stale.length > 0) await this.#link.attempt((redis) => redis.hdel(this.#key, ...stale));
    return true;
  }

  /** Undefined unless the parcel is whole. A broken one loses its label, which has its sender send it again. */
  receive(name: Name, label: string): Promise<string | undefined> {
    return this.#link.attempt(async (redis) => {
      const pieces: Buffer[] = [];
      for (const field of piecesOf(name, label)) {
        const piece = await redis.hgetBuffer(this.#key, field);
        if (!piece || piece.length > PIECE_BYTES) break;
        pieces.push(piece);
      }
      const bytes = Buffer.concat(pieces);
      if (label === `${pieces.length} ${digestBytes(bytes)}`) return bytes.toString();
      await redis.hdel(this.#key, name);
      return undefined;
    });
  }

  async erase(): Promise<void> {
    await this.#link.attempt((redis) => redis.del(this.#key));
  }
}

function piecesOf(name: Name, label: string): string[] {
  const length = Math.min(Number.parseInt(label, 10), MOST_PIECES);
  return Array.from({ length }, (_, at) => `${name} ${label.slice(-16)} ${at}`);
}
