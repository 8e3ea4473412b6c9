import { randomBytes, randomInt } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { explainTry, isUnsettled, settleTry } from '@exgen/analysis';
import { removeFolder } from '@exgen/files';
import { createRun, LedgerWriter, tryPath } from '@exgen/ledger';
import { createMask, killTagged } from '@exgen/process';
import {
  attemptId,
  type Case,
  type Limits,
  type Plan,
  type Planned,
  type PlannedSystem,
  planDigest,
  type Reporter,
  type Stop,
  type TryRecord,
  type TryRow,
} from '@exgen/protocol';
import { generate, processTag } from '@exgen/runner';
import { BUILT_INS } from '@exgen/study';

/** The system under test, and the case that it gets. */
export interface TestTarget {
  /** Absolute. */
  config: string;
  planned: Planned;
  system: PlannedSystem;
  case: Case;
}

export interface ProbeOptions {
  repetition?: number;
  /** In place of the config's. */
  limits?: Limits;
  /** Whether a system that supports `describe` is asked first. */
  describe?: boolean;
  /** When the runner is taken to die: before the adapter starts, or so many milliseconds into the try. */
  crash?: 'before' | number;
}

export interface ProbeResult {
  record: TryRecord;
  row: TryRow;
  why: string;
  /** Of the last call, masked. */
  log: string;
  /** The `state_dir` of a try whose work may still go on. Nothing else of a probe is kept. */
  kept: string | null;
}

const SILENT: Reporter = { begin() {}, item() {}, running() {}, warn() {}, end() {} };

/** One try, in a temporary run of its own, so that it meets the very code that a study's would. Undefined if stopped first. */
export async function probe(target: TestTarget, options: ProbeOptions, stop: Stop): Promise<ProbeResult | undefined> {
  const plan = planOneTry(target, options);
  const scratch = mkdtempSync(join(tmpdir(), 'exgen-adapter-test-'));
  let observed: ProbeResult | undefined;
  try {
    const folder = join(scratch, 'adapter-test');
    await createRun(folder, { plan, cases: [target.case], config: target.config, overrides: {}, concurrency: 1 });
    using ledger = new LedgerWriter(folder);
    const planned = { ...target.planned, plan, pace: { ...target.planned.pace, budget: {} } };
    const id = { attempt_id: plan.attempts[0]?.id ?? '', number: 1 };
    const recorded = (): TryRecord | undefined => ledger.tries().get(id.attempt_id)?.[0];
    const mayGoOn = (record?: TryRecord): boolean =>
      record !== undefined && target.system.supports.includes('recover') && isUnsettled(record);

    if (options.crash === 'before') await ledger.startTry(id.attempt_id, id.number);
    else await runTry(ledger, planned, stop, options.crash, processTag(ledger.files.outputFolder(id)));
    if (mayGoOn(recorded()) && !stop.cancel.aborted) await recoverTry(ledger, planned, stop.cancel);

    const record = recorded();
    if (!record) return undefined;
    const isKept = options.crash !== 'before' && mayGoOn(record);
    if (isKept) ledger.files.mask(id, createMask(plan.systems));
    observed = {
      record,
      row: settleTry(record, plan.limits),
      why: explainTry(record) ?? '',
      log: lastLog(folder, record),
      kept: isKept ? join(folder, dirname(tryPath(id)), 'state') : null,
    };
    // An adapter that saved no state has left nothing to find its work by.
    if (observed.kept && !existsSync(observed.kept)) observed.kept = null;
    return observed;
  } finally {
    if (!observed?.kept) removeFolder(scratch);
  }
}

/** Its id and seed are no study's, so that no remote job or cached reply of the test is ever taken for a study's own. */
function planOneTry({ planned, system, case: { id } }: TestTarget, options: ProbeOptions): Plan {
  const { repetition = 1, limits = planned.plan.limits } = options;
  const attempt = {
    id: attemptId(id, `${system.id}-test-${randomBytes(4).toString('hex')}`, repetition),
    case: id,
    system: system.id,
    repetition,
    seed: randomInt(2 ** 31),
  };
  const outline = {
    ...planned.plan,
    retries: 0,
    limits,
    cases: planned.plan.cases.filter((each) => each.id === id),
    systems: [{ ...system, supports: system.supports.filter((name) => name !== 'describe' || options.describe) }],
    attempts: [attempt],
  };
  return { ...outline, digest: planDigest(outline) };
}

async function runTry(
  ledger: LedgerWriter,
  planned: Planned,
  stop: Stop,
  crashMs: number | undefined,
  tag: string,
): Promise<void> {
  const crash = new AbortController();
  const die = (): void => {
    // SIGKILL goes first, since the adapter of a runner that dies gets no chance to tidy up.
    void killTagged(tag);
    crash.abort();
  };
  let timer: Timer | undefined;
  const running = (amount: number): void => {
    if (amount > 0 && crashMs !== undefined) timer ??= setTimeout(die, crashMs);
  };
  const orCrash = (signal: AbortSignal): AbortSignal => AbortSignal.any([signal, crash.signal]);
  const controls = {
    stop: { drain: orCrash(stop.drain), cancel: orCrash(stop.cancel) },
    reporter: { ...SILENT, running },
  };
  await generate(ledger, planned, BUILT_INS, { pause: false }, controls).finally(() => clearTimeout(timer));
}

/** A `resume` that is drained as soon as it is under way: it asks `recover`, and makes no new try. */
async function recoverTry(ledger: LedgerWriter, planned: Planned, cancel: AbortSignal): Promise<void> {
  const drain = new AbortController();
  const reporter = { ...SILENT, running: () => drain.abort() };
  await generate(ledger, planned, BUILT_INS, { pause: false }, { stop: { drain: drain.signal, cancel }, reporter });
}

function lastLog(run: string, record: TryRecord): string {
  const recovers = record.endings.length - 1;
  const file = join(run, tryPath(record), recovers > 0 ? `recover-${recovers}.log` : 'generate.log');
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}
