import { parseJson } from '@exgen/files';
import { GRACE_MS } from '@exgen/process';
import { type Grant, messageOf } from '@exgen/protocol';
import { afterAbort } from './bell.ts';
import { Line, type Parcel, pack } from './line.ts';
import type { Link } from './link.ts';
import { Delivery, readAs } from './wire.ts';

/** How long a cancel waits to hear that the job has ended. */
const CANCEL_MS = GRACE_MS + 8000;

/** `result` and `checkpoint` are whatever the worker sent. `open`: it was cancelled, and its end was not heard. */
export type JobEnd =
  { kind: 'done'; result: unknown } | { kind: 'lost'; why: string; checkpoint?: unknown } | { kind: 'open' };

/** Gives a job to the worker that holds `grant`, unless it has it already, and follows it to its end. */
export async function follow(link: Link, grant: Grant, job: unknown, cancel: AbortSignal): Promise<JobEnd> {
  let parcel: Parcel;
  try {
    parcel = pack(job);
  } catch (error) {
    return { kind: 'lost', why: `The job cannot be sent: ${messageOf(error)}.` };
  }
  const line = new Line(link, grant.ticket, grant.lease_ms, 'coordinator');
  using _ = await line.listen();
  using giveUp = afterAbort(cancel, CANCEL_MS, line.bell.ring);
  // By then the worker has killed the job's processes, even if its clock runs a little slow.
  const patienceMs = grant.lease_ms * 1.05 + GRACE_MS + 1000;
  let heard: { beat?: string | null; at: number } = { at: 0 };

  for await (const _ of line.ticks(giveUp.signal)) {
    const askedAt = performance.now();
    const state = await line.read();
    if (!state) continue;
    const lost = async (why: string): Promise<JobEnd> => ({
      kind: 'lost',
      why: `The worker ${grant.worker} ${why}`,
      checkpoint: state.checkpoint ? parseJson((await line.receive('checkpoint', state.checkpoint)) ?? '') : undefined,
    });
    if (state.delivery) {
      const text = await line.receive('delivery', state.delivery);
      if (text === undefined) continue;
      const delivery = readAs(Delivery, text) ?? { lost: 'sent something that is no result.' };
      return 'lost' in delivery ? lost(delivery.lost) : { kind: 'done', result: delivery.result };
    }
    if (state.beat !== heard.beat) heard = { beat: state.beat, at: performance.now() };
    else if (askedAt - Math.max(heard.at, link.troubleAt) > patienceMs) return lost('fell silent.');

    if (cancel.aborted) {
      if (state.order !== 'cancel') await line.write({ order: 'cancel' }, { ring: true });
    } else if (!state.started && !state.job && state.order !== 'cancel') {
      if (await line.write({ order: 'go' })) await line.send('job', parcel);
    }
  }
  return { kind: 'open' };
}

/** Tells the worker that holds `grant` to forget the job, and clears what Redis holds of it. */
export async function dismiss(link: Link, { ticket, lease_ms }: Grant): Promise<void> {
  await new Line(link, ticket, lease_ms, 'coordinator').write({ order: 'drop' }, { ring: true, alone: true });
}
