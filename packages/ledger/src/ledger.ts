import type { Database, SQLQueryBindings } from 'bun:sqlite';
import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { collectGarbageAfter, readSavedTree, type Tree, treeDigest, withLazyFields } from '@exgen/files';
import {
  type Case,
  compareText,
  type EvaluationRecord,
  ExgenError,
  type Identity,
  type Isolation,
  listSome,
  type Machine,
  type Overrides,
  type Plan,
  type PlannedEvaluator,
  type PlannedSystem,
  type Price,
  type Reuse,
  type RunRecords,
  type RunScan,
  type TryRecord,
  unlessRefused,
} from '@exgen/protocol';
import { checkChecksums } from './checksums.ts';
import { openDatabase, RunDamaged, withSqliteErrors } from './database.ts';
import { LEDGER_FILE, runArgument, type TryId, tryPath } from './layout.ts';
import { readTries } from './tries.ts';

export interface RunInfo {
  id: string;
  started_at: string;
  exgen_version: string;
  /** Where the config was when the run started. */
  config_path: string;
  concurrency: number;
}

/** A run folder, for reading. Any number of readers may work beside its one writer. */
export class Ledger implements Disposable {
  readonly folder: string;
  readonly info: RunInfo;
  protected readonly db: Database;
  readonly #configFromRun: string;
  #isChecked = false;
  /** The last that was read. */
  #plan: { seq: number | undefined; plan: Plan } | undefined;

  constructor(folder: string, db = openDatabase(folder, 'read')) {
    this.folder = realpathSync(folder);
    this.db = db;
    const [run] = this.select<RunInfo & { config_from_run: string }>(
      'SELECT id, at AS started_at, exgen_version, config_path, config_from_run, concurrency FROM run',
    );
    if (!run) throw new RunDamaged(folder, `${LEDGER_FILE} does not say which run it is.`);
    const { config_from_run, ...info } = run;
    this.info = info;
    this.#configFromRun = config_from_run;
  }

  /** The config, also when it was moved together with the run. */
  findConfig(): string | undefined {
    return [resolve(this.folder, this.#configFromRun), this.info.config_path].find((path) => existsSync(path));
  }

  requireConfig(): string {
    const config = this.findConfig();
    if (config) return config;
    throw new ExgenError(
      'input',
      `The config of the run ${this.info.id} is no longer at ${this.info.config_path}. Name it with --config.`,
    );
  }

  /** The plan in force. It lists every attempt, so all callers share one copy. */
  plan(): Plan {
    const seq = this.select<{ seq: number }>('SELECT max(seq) AS seq FROM plans')[0]?.seq;
    if (this.#plan && this.#plan.seq === seq) return this.#plan.plan;
    const plan = this.#selectJson<Plan>('SELECT plan AS json FROM plans WHERE seq = ?', 'the plan', seq ?? null);
    this.#plan = { seq, plan };
    return plan;
  }

  /** What the command line last set in place of the config. */
  overrides(): Overrides {
    const rows = [...this.allRows<{ overrides: string }>('run'), ...this.allRows<{ overrides: string }>('overrides')];
    return JSON.parse(rows.at(-1)?.overrides ?? '{}');
  }

  /** The text of the registration beside which the run started. */
  registration(): string | undefined {
    return this.allRows<{ registration: string }>('registrations')[0]?.registration;
  }

  /** The runs that it grew from, oldest first. */
  reuses(): Reuse[] {
    return this.allRows<{ reuse: string }>('reuses').map(({ reuse }) => JSON.parse(reuse));
  }

  /** With its private fields. */
  case(id: string): Case {
    return this.#selectJson<Case>('SELECT "case" AS json FROM cases WHERE id = ?', `the case ${id}`, id);
  }

  /** For holding many at once: its long fields are read on each use, while the ledger is open. */
  lazyCase(id: string): Case {
    return withLazyFields(this.case(id), (key) => () => this.case(id)[key]);
  }

  /** One consistent view, however busy the writer is. */
  records(): RunRecords {
    return this.scan((scan) => ({ ...scan, tries: this.tries(), evaluations: [...scan.evaluations.values()] }));
  }

  /** The same view, for as long as `use` runs, without keeping it in memory. */
  scan<T>(use: (scan: RunScan) => T): T {
    const read = this.db.transaction((): T => {
      this.checkRecords();
      const latest =
        'SELECT identity FROM active_evaluators WHERE seq IN (SELECT max(seq) FROM active_evaluators GROUP BY evaluator_id)';
      const inForce = new Set(this.select<{ identity: number }>(latest).map(({ identity }) => identity));
      return use({
        plan: this.plan(),
        tries: { values: () => this.#tries() },
        identities: this.identities().filter(({ key }) => inForce.has(key)),
        evaluations: { values: () => inForce.values().flatMap((key) => this.#evaluations(key)) },
        amendments: this.select<{ at: string; previous_plan_digest: string; changes: string }>(
          'SELECT at, previous_plan_digest, changes FROM amendments ORDER BY seq',
        ).map((row) => ({ ...row, changes: JSON.parse(row.changes) })),
        reuse: this.reuses(),
        prices: this.prices(),
      });
    });
    return withSqliteErrors(this.folder, read);
  }

  /** By attempt id, oldest first. */
  tries(): Map<string, TryRecord[]> {
    return withSqliteErrors(this.folder, () => new Map(this.#tries().map((own) => [own[0]?.attempt_id ?? '', own])));
  }

  /** The rates in force for each model. */
  prices(): Price[] {
    const all = this.allRows<{ price: string }>('prices').map(({ price }): Price => JSON.parse(price));
    return [...new Map(all.map((price) => [price.model, price])).values()].sort((a, b) =>
      compareText(a.model, b.model),
    );
  }

  /** The plan's systems and evaluators, and every other evaluator that has run. */
  programs(): (PlannedSystem | PlannedEvaluator)[] {
    const { systems, evaluators } = this.plan();
    return [...systems, ...evaluators, ...this.identities().map(({ evaluator }) => evaluator)];
  }

  /** Every identity that has ever been in force. */
  identities(): Identity[] {
    const pins = this.select<{ identity: number; tool: string; version: string }>(
      'SELECT * FROM toolchains ORDER BY tool',
    );
    return this.select<{ key: number; evaluator: string; isolation: Isolation }>('SELECT * FROM identities').map(
      (row) => ({
        ...row,
        evaluator: JSON.parse(row.evaluator),
        toolchains: Object.fromEntries(
          pins.filter((pin) => pin.identity === row.key).map((pin) => [pin.tool, pin.version]),
        ),
      }),
    );
  }

  /** The identity whose verdicts counted for an evaluator id before the present one's did. */
  formerIdentity(evaluatorId: string): number | undefined {
    const activated = this.select<{ identity: number }>(
      'SELECT identity FROM active_evaluators WHERE evaluator_id = ? ORDER BY seq DESC',
      evaluatorId,
    ).map(({ identity }) => identity);
    return activated.find((key) => key !== activated[0]);
  }

  /** Oldest first, one by one. */
  scanEvaluations<T>(identity: number, use: (records: Iterable<EvaluationRecord>) => T): T {
    return withSqliteErrors(this.folder, () => use(this.#evaluations(identity)));
  }

  /** Where its tries and verdicts were made, oldest first. */
  machines(): Machine[] {
    return this.allRows<{ workplace: string }>('workplaces').map(({ workplace }) => JSON.parse(workplace));
  }

  /** A secret of this run alone, for the digests and names that a release salts. */
  salt(): string {
    const [first] = this.allRows<{ salt: string }>('salts');
    if (!first) throw new RunDamaged(this.folder, `${LEDGER_FILE} lacks its salt.`);
    return first.salt;
  }

  /** The same for the digests of cases. Runs share it, so that their releases can be compared. */
  caseSalt(): string {
    return this.allRows<{ salt: string }>('salts')[1]?.salt ?? this.salt();
  }

  lastRecordAt(): string {
    const times = ['run', 'tries', 'endings', 'candidates', 'evaluations', 'amendments'].map(
      (table) => `SELECT max(at) AS at FROM ${table}`,
    );
    return (
      this.select<{ at: string }>(`SELECT max(at) AS at FROM (${times.join(' UNION ALL ')})`)[0]?.at ??
      this.info.started_at
    );
  }

  /** The files of a candidate, checked against the digest that was recorded for it. */
  candidate(id: TryId, digest: string): Tree {
    const tree = this.intactCandidate(id, digest);
    if (!tree) throw this.damagedCandidates([id]);
    return tree;
  }

  /** The same, or undefined if they are damaged. */
  intactCandidate(id: TryId, digest: string): Tree | undefined {
    const folder = join(this.folder, tryPath(id), 'candidate');
    // Some ways of copying drop an empty folder.
    if (!existsSync(folder)) return digest === treeDigest(new Map()) ? new Map() : undefined;
    return unlessRefused(() => readSavedTree(folder, digest));
  }

  damagedCandidates(ids: readonly TryId[]): ExgenError {
    return new RunDamaged(
      this.folder,
      `${listSome(ids.map((id) => `${tryPath(id)}/candidate`))} ${ids.length > 1 ? 'are' : 'is'} not what was recorded.`,
      `"exgen verify" lists all such folders. Restore them from a copy, or start a run that generates only those again, with "--id NEW --reuse ${runArgument(this)} --redo-damaged".`,
    );
  }

  /** Folders that are made only after a record which the ledger lacks. With any, it has lost records. */
  unrecorded(attempt_id: string, tries: readonly TryRecord[]): string[] {
    const isThere = (path: string): boolean => existsSync(join(this.folder, path));
    const later = (number: number): string[] => {
      const path = tryPath({ attempt_id, number });
      return isThere(path) ? [path, ...later(number + 1)] : [];
    };
    const open = tries.filter(({ endings }) => endings.length === 0);
    const frozen = open.flatMap((each) => [`${tryPath(each)}/candidate`, `${tryPath(each)}/partial`]);
    return [...frozen.filter(isThere), ...later(tries.length + 1)];
  }

  /** Whoever went on from such a ledger would pay again for those tries, and write over them. */
  requireAllRecorded(attempts: Iterable<[id: string, tries: readonly TryRecord[]]>): void {
    const paths = [...attempts].flatMap(([id, tries]) => this.unrecorded(id, tries));
    if (paths.length === 0) return;
    throw new RunDamaged(
      this.folder,
      `${LEDGER_FILE} is older than the files beside it, and lacks ${listSome(paths)}.`,
      `It was copied without ${LEDGER_FILE}-wal, or while exgen was working. Copy it again; or move the folders that "exgen verify" lists out of the run, and those tries are made again.`,
    );
  }

  select<Row>(sql: string, ...bindings: SQLQueryBindings[]): Row[] {
    return withSqliteErrors(this.folder, () => this.db.query<Row, SQLQueryBindings[]>(sql).all(...bindings));
  }

  [Symbol.dispose](): void {
    this.db.close();
  }

  protected checkRecords(): void {
    if (!this.#isChecked) checkChecksums(this.folder, this.db);
    this.#isChecked = true;
  }

  /** Oldest first. */
  allRows<Row>(table: string): Row[] {
    return this.select<Row>(`SELECT * FROM ${table} ORDER BY rowid`);
  }

  #tries(): Generator<TryRecord[]> {
    return readTries(this.folder, (sql) => this.#iterate(sql));
  }

  #evaluations(identity: number): IteratorObject<EvaluationRecord> {
    return this.#iterate<Omit<EvaluationRecord, 'response'> & { response: string }>(
      'SELECT identity, case_id AS "case", candidate_digest, response FROM evaluations WHERE identity = ? ORDER BY seq',
      identity,
    ).map((row) => ({ ...row, response: JSON.parse(row.response) }));
  }

  *#iterate<Row>(sql: string, ...bindings: SQLQueryBindings[]): Generator<Row, undefined> {
    using statement = this.db.prepare<Row, SQLQueryBindings[]>(sql);
    yield* statement.iterate(...bindings);
  }

  #selectJson<T>(sql: string, what: string, ...bindings: SQLQueryBindings[]): T {
    const [row] = this.select<{ json: string }>(sql, ...bindings);
    if (!row) throw new RunDamaged(this.folder, `${LEDGER_FILE} lacks ${what}.`);
    collectGarbageAfter(row.json.length);
    return withSqliteErrors(this.folder, () => JSON.parse(row.json));
  }
}
