import type { Database } from 'bun:sqlite';
import { join } from 'node:path';
import { displayPath, syncFolder } from '@exgen/files';
import {
  type Call,
  type CandidateRecord,
  type Ending,
  type EvaluationRecord,
  ExgenError,
  type Identity,
  type Isolation,
  type Machine,
  type Overrides,
  type Plan,
  type PlannedEvaluator,
  type Price,
  type TraceObservation,
  type TryRecord,
} from '@exgen/protocol';
import { addChecksums, checkChecksums } from './checksums.ts';
import { insert, openDatabase, type Row, withSqliteErrors } from './database.ts';
import { RunFiles } from './files.ts';
import { Flusher } from './flusher.ts';
import { LEDGER_FILE, LOCK_FILE, tryPath } from './layout.ts';
import { Ledger } from './ledger.ts';
import { lockRun, watchInodes } from './lock.ts';

/**
 * The one writer of a run. Each record is on the disk before its method returns or, for those that come with every try
 * or verdict, before its promise settles. Those are committed at once too, and only share the wait for the disk.
 */
export class LedgerWriter extends Ledger {
  readonly files: RunFiles;
  readonly #lock: Database;
  readonly #isInPlace = watchInodes(this.folder);
  readonly #flusher = new Flusher();
  readonly #log = join(this.folder, `${LEDGER_FILE}-wal`);
  readonly #transaction = this.db.transaction((write: () => unknown) => write());
  readonly #machines = new Set<string>();
  #machine: Machine | undefined;

  constructor(folder: string) {
    using opened = new DisposableStack();
    const lock = opened.use(withSqliteErrors(folder, () => lockRun(folder)));
    super(folder, opened.use(openDatabase(folder, 'write', { afterUpgrade: (db) => checkChecksums(folder, db) })));
    this.checkRecords();
    this.#lock = lock;
    // A killed writer may have left records that are committed, and not yet on the disk.
    syncFolder(this.#log);
    this.files = new RunFiles(this.folder, this.#flusher, {
      has: (path) => this.select('SELECT 1 FROM evidence WHERE path = ?', path).length > 0,
      add: (path, digest) => this.#commit(() => this.#insert('evidence', { path, digest }, 'OR IGNORE')),
    });
    opened.move();
  }

  /** In a run that has moved, adapters write to nowhere; and without its lock, it may have a second writer. */
  requireInPlace(): void {
    if (this.#isInPlace()) return;
    throw new ExgenError(
      'environment',
      `The run ${displayPath(this.folder)} was moved, or lost its ${LEDGER_FILE} or ${LOCK_FILE}, while exgen worked on it. ` +
        'What was recorded until then is kept: continue it where it is now.',
    );
  }

  /** It is recorded with the next try or verdict, so that a stage with nothing to do leaves the run as it was. */
  setMachine(machine: Machine): void {
    this.#machine = machine;
  }

  /** Of a worker that has made a try or a verdict. */
  addMachine(machine: Machine): void {
    const text = JSON.stringify(machine);
    if (!this.#machines.has(text)) this.#insert('workplaces', { workplace: text }, 'OR IGNORE');
    this.#machines.add(text);
  }

  async startTry(attempt_id: string, number: number): Promise<TryRecord> {
    this.#recordMachine();
    const at = now();
    await this.#commit(() => this.#insert('tries', { attempt_id, number, at }));
    return { attempt_id, number, started_at: at, endings: [], candidate: null, retry_restored: false };
  }

  /** Also adds the ending to `record`. */
  async endCall(
    record: TryRecord,
    operation: Ending['operation'],
    { log, ...call }: Call<NonNullable<Ending['response']>>,
  ): Promise<void> {
    const { attempt_id, number, endings } = record;
    const ending = { operation, ...call };
    this.#recordMachine();
    await this.#commit(() =>
      this.#insert('endings', { attempt_id, number, at: now(), ending: JSON.stringify(ending) }),
    );
    endings.push(ending);
    await this.files.saveLog(
      `${tryPath(record)}/${operation === 'generate' ? operation : `${operation}-${endings.length - 1}`}.log`,
      log,
    );
  }

  /** Also adds the candidate to `record`. */
  async addCandidate(record: TryRecord, candidate: CandidateRecord): Promise<void> {
    const { attempt_id, number } = record;
    await this.#commit(() =>
      this.#insert('candidates', { attempt_id, number, at: now(), candidate: JSON.stringify(candidate) }),
    );
    record.candidate = candidate;
  }

  /** Before the call that gets it, so that its spans can be found after a crash. Also adds it to `record`. */
  addTraceparent(record: TryRecord, traceparent: string): void {
    this.#insert('traceparents', { attempt_id: record.attempt_id, number: record.number, traceparent });
    record.trace = { parents: [...(record.trace?.parents ?? []), traceparent], observation: null };
  }

  /** Also adds the observation to `record`. */
  addObservation(record: TryRecord, observation: TraceObservation): void {
    const { attempt_id, number } = record;
    this.#insert('observations', { attempt_id, number, at: now(), observation: JSON.stringify(observation) });
    record.trace = { parents: record.trace?.parents ?? [], observation };
  }

  /** Puts a model's rates in force. Earlier ones stay. */
  addPrice(price: Price): void {
    this.#insert('prices', { at: now(), price: JSON.stringify(price) });
  }

  /** Restores the retries that these tries used up. Also marks the records. */
  restoreRetries(tries: readonly TryRecord[]): void {
    this.atomically(() => {
      for (const { attempt_id, number } of tries) this.#insert('restored_retries', { attempt_id, number, at: now() });
    });
    for (const record of tries) record.retry_restored = true;
  }

  /** Puts another plan in force. The earlier ones stay. */
  revisePlan(plan: Plan): void {
    this.#insert('plans', { at: now(), digest: plan.digest, plan: JSON.stringify(plan) });
  }

  reviseOverrides(overrides: Overrides): void {
    this.#insert('overrides', { at: now(), overrides: JSON.stringify(overrides) });
  }

  addAmendment(previous_plan_digest: string, changes: readonly string[]): void {
    this.#insert('amendments', { at: now(), previous_plan_digest, changes: JSON.stringify(changes) });
  }

  addIdentity(evaluator: PlannedEvaluator, isolation: Isolation): Identity {
    const key = this.#insert('identities', { evaluator: JSON.stringify(evaluator), isolation });
    return { key, evaluator, isolation, toolchains: {} };
  }

  /** Makes `identity` the one whose verdicts count for its evaluator id. */
  activate({ key, evaluator }: Identity): void {
    this.#insert('active_evaluators', { at: now(), evaluator_id: evaluator.id, identity: key });
  }

  addEvaluation(
    { identity, case: case_id, candidate_digest, response }: EvaluationRecord,
    wall_time_ms: number | null,
  ): Promise<number> {
    this.#recordMachine();
    return this.#commit(() => {
      const pins = response.verdict === 'error' ? [] : Object.entries(response.toolchains ?? {});
      for (const [tool, version] of pins) this.#insert('toolchains', { identity, tool, version }, 'OR IGNORE');
      return this.#insert('evaluations', {
        at: now(),
        identity,
        case_id,
        candidate_digest,
        response: JSON.stringify(response),
        wall_time_ms,
      });
    });
  }

  #recordMachine(): void {
    if (this.#machine) this.addMachine(this.#machine);
    this.#machine = undefined;
  }

  atomically<T>(write: () => T): T {
    const result = this.#transact(write);
    if (!this.db.inTransaction) syncFolder(this.#log);
    return result;
  }

  async #commit<T>(write: () => T): Promise<T> {
    const result = this.#transact(write);
    await this.#flusher.flush(this.#log);
    return result;
  }

  override [Symbol.dispose](): void {
    try {
      this.atomically(() => addChecksums(this.db));
      // A run at rest is one file, which can be copied alone and read where nothing may be written.
      this.db.run('PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE');
    } catch {
      // A reader is at work, the disk is full or the run has moved. The next writer makes up for it.
    }
    this.files.closeLogs();
    super[Symbol.dispose]();
    this.#lock.close();
  }

  #transact<T>(write: () => T): T {
    this.requireInPlace();
    return withSqliteErrors(this.folder, () => this.#transaction(write) as T);
  }

  #insert(table: string, row: Row, conflict = ''): number {
    const write = (): number => insert(this.db, table, row, conflict);
    return this.db.inTransaction ? write() : this.atomically(write);
  }
}

function now(): string {
  return new Date().toISOString();
}
