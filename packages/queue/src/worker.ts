import { messageOf, type Stop, VERSION } from '@exgen/protocol';
import { Bell } from './bell.ts';
import { Link, type Voice } from './link.ts';
import { Offers } from './offers.ts';
import { type Duty, Shift } from './shift.ts';
import { Advert, type Answer, BEAT_MS, KEYS, NEED_MS, readAs } from './wire.ts';

/** A worker's files may change, so its judgement of a need holds only for so long. */
const JUDGEMENT_MS = 10_000;

export type Perform = (job: unknown, duty: Duty) => Promise<unknown>;

export interface WorkerOptions {
  url: string;
  name: string;
  concurrency: number;
  stop: Stop;
  voice: Voice;
  /** Gives what does the jobs of a need with these terms, which are untrusted. It throws the reason to refuse them. */
  accept(terms: unknown): Promise<Perform>;
}

interface Prospect {
  id: string;
  advert: Advert;
  offers: Offers;
  /** Both are absent until it has been judged. */
  perform?: Perform;
  refusal?: string;
  judgeAt: number;
  answerAt: number;
}

/** Does the jobs of every coordinator on the queue that it is fit for, until it is stopped. */
export async function serveQueue(options: WorkerOptions): Promise<void> {
  const { name, concurrency, stop, voice } = options;
  using link = await Link.open(options.url, voice);
  const bell = new Bell();
  using _ = await link.listen(KEYS.needs, bell);
  const prospects = new Map<string, Prospect>();
  const shifts = new Set<Promise<void>>();
  let [free, surveyAt] = [concurrency, 0];

  const answer = (id: string, more: Omit<Answer, 'worker'>): Promise<unknown> => {
    const [key, text] = [KEYS.answers(id), JSON.stringify({ worker: name, ...more })];
    return link.transact((commands) => commands.rpush(key, text).pexpire(key, NEED_MS).publish(key, ''));
  };
  const claim = (prospect: Prospect, perform: Perform): void => {
    const [{ id, advert }, ticket] = [prospect, crypto.randomUUID()];
    // A worker that could not do one job must not run through the others before it is judged again.
    const withdraw = (error: unknown): never => {
      [prospect.perform, prospect.judgeAt] = [undefined, performance.now() + BEAT_MS];
      throw error;
    };
    const onFree = (): void => {
      free++;
      bell.ring();
    };
    free--;
    const shift = new Shift(link, ticket, advert.lease_ms, stop)
      .serve(
        () => answer(id, { ticket }),
        (job, duty) => perform(job, duty).catch(withdraw),
        onFree,
      )
      .finally(() => shifts.delete(shift));
    shifts.add(shift);
  };

  voice.say?.(`The worker ${name} is ready on ${link.address}, for ${concurrency} at once.`);
  for await (const _ of bell.ticks(BEAT_MS, stop.drain)) {
    // Every offer rings every worker, and a busy one has no use for that.
    if (free === 0 && performance.now() < surveyAt) continue;
    surveyAt = performance.now() + BEAT_MS / 2;
    await survey(link, prospects);
    for (const prospect of [...prospects.values()]) {
      const { id, offers, perform, refusal } = prospect;
      if (performance.now() >= prospect.judgeAt) void judge(prospect, options).then(bell.ring);
      if ((perform || refusal) && performance.now() >= prospect.answerAt) {
        prospect.answerAt = performance.now() + BEAT_MS / 2;
        await answer(id, { refusal });
      }
      if (!perform || free === 0 || stop.drain.aborted || !(await offers.take())) continue;
      claim(prospect, perform);
      // It goes to the back, so that runs take turns.
      prospects.delete(id);
      prospects.set(id, prospect);
      bell.ring();
    }
  }
  await Promise.all([...shifts, ...prospects.values().map(({ offers }) => offers.close())]);
}

/** Brings the prospects in step with Redis, and clears away what dead coordinators left. */
async function survey(link: Link, prospects: Map<string, Prospect>): Promise<void> {
  const listed = (await link.attempt((redis) => redis.smembers(KEYS.needs))) ?? [];
  const ids = [...new Set([...listed, ...prospects.keys()])];
  const texts = ids.length > 0 ? await link.attempt((redis) => redis.mget(ids.map(KEYS.need))) : [];
  if (!texts) return;
  for (const [at, id] of ids.entries()) {
    const advert = readAs(Advert, texts[at]);
    const offers = prospects.get(id)?.offers ?? new Offers(link, id);
    if (advert && !prospects.has(id)) prospects.set(id, { id, advert, offers, judgeAt: 0, answerAt: 0 });
    if (texts[at] !== null) continue;
    prospects.delete(id);
    await link.attempt((redis) => redis.srem(KEYS.needs, id));
    await offers.close({ erase: true });
  }
}

async function judge(prospect: Prospect, { accept, voice }: WorkerOptions): Promise<void> {
  const { exgen, terms, title } = prospect.advert;
  prospect.judgeAt = Number.POSITIVE_INFINITY;
  try {
    if (exgen !== VERSION) throw new Error(`It is exgen ${VERSION}, and the coordinator is exgen ${exgen}.`);
    [prospect.perform, prospect.refusal] = [await accept(terms), undefined];
  } catch (error) {
    if (prospect.refusal !== messageOf(error)) voice.warn(`This worker refuses ${title}: ${messageOf(error)}`);
    [prospect.perform, prospect.refusal] = [undefined, messageOf(error)];
  }
  prospect.judgeAt = performance.now() + JUDGEMENT_MS;
}
