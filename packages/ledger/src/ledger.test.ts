import { Database } from 'bun:sqlite';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { createRun, hasWriter, Ledger, LedgerWriter, verifyRun } from './index.ts';

async function newRun() {
  const base = scratch();
  const folder = join(base, 'run');
  await createRun(folder, {
    plan: { digest: 'd' },
    cases: [],
    config: join(base, 'b.yaml'),
    overrides: {},
    concurrency: 1,
  });
  return folder;
}

test('there is one writer, and readers see its records', async () => {
  const folder = await newRun();
  {
    using writer = new LedgerWriter(folder);
    await writer.startTry('a.s.1', 1);
    using reader = new Ledger(folder);
    expect([hasWriter(folder), [...reader.tries().keys()]]).toEqual([true, ['a.s.1']]);
    expect(() => new LedgerWriter(folder)).toThrow('Another exgen');
    await expect(writer.startTry('a.s.1', 1)).rejects.toThrow('UNIQUE');
  }
  expect(hasWriter(folder)).toBe(false);
});

test('a run at rest has no write-ahead log', async () => {
  const folder = await newRun();
  {
    using writer = new LedgerWriter(folder);
    await writer.startTry('a.s.1', 1);
  }
  expect(readdirSync(folder).sort()).toEqual(['ledger.sqlite', 'writer.lock']);
});

test('each try gets its own records, in whatever order they were made', async () => {
  using writer = new LedgerWriter(await newRun());
  const end = (record, operation, detail) => writer.endCall(record, operation, { detail, log: '' });
  // SQLite and JavaScript order the last two differently.
  const [b, a1, a2, high, astral] = await Promise.all(
    [
      ['b', 1],
      ['a', 1],
      ['a', 2],
      ['\uff21', 1],
      ['😀', 1],
    ].map(([id, number]) => writer.startTry(id, number)),
  );
  for (const record of [astral, a2, b, high]) await end(record, 'generate', `${record.attempt_id} ${record.number}`);
  await end(a2, 'recover', 'later');
  await writer.addCandidate(b, { digest: 'd' });
  writer.restoreRetries([a1]);
  writer.addTraceparent(high, 'parent');
  writer.addObservation(high, { spans: 1 });
  expect(writer.scan(({ tries }) => [...tries.values()])).toEqual([[a1, a2], [b], [high], [astral]]);
  expect([a1.endings.length, a2.endings.length, a1.retry_restored, b.candidate]).toEqual([0, 2, true, { digest: 'd' }]);
});

test.for([
  ["INSERT INTO endings VALUES (1, 'a', 1, '', '{}')", 'lacks try 1 of a'],
  ["INSERT INTO tries VALUES ('b', 3, '')", 'lacks try 2 of b'],
  ["INSERT INTO candidates VALUES ('b', 1, '', '{')", 'cannot be read'],
])('after %s, it says that the ledger %s', async ([sql, message]) => {
  const folder = await newRun();
  using db = new Database(join(folder, 'ledger.sqlite'));
  db.run(`INSERT INTO tries VALUES ('b', 1, ''); ${sql}`);
  using ledger = new Ledger(folder);
  expect(() => ledger.records()).toThrow(message);
});

test('records cannot be changed or removed', async () => {
  using db = new Database(join(await newRun(), 'ledger.sqlite'));
  for (const sql of ['DELETE FROM plans', "UPDATE plans SET plan = '{}'"])
    expect(() => db.run(sql)).toThrow('only added');
});

test('a newer format is refused with advice', async () => {
  const folder = await newRun();
  using db = new Database(join(folder, 'ledger.sqlite'));
  db.run('PRAGMA user_version = 99');
  expect(() => new Ledger(folder)).toThrow(/format 99.*Upgrade exgen/);
});

test.for(['', 'not a database, though long enough to be taken for one '.repeat(40)])(
  'a damaged ledger is named as such',
  async (content) => {
    const folder = await newRun();
    write(folder, { 'ledger.sqlite': content });
    expect(() => new LedgerWriter(folder)).toThrow('is damaged');
    expect(verifyRun(folder).ok).toBe(false);
  },
);

test.for([
  [
    "UPDATE endings SET ending = replace(ending, '7', '1')",
    'table "endings" of ledger.sqlite has changed, in rows 1 to 1',
  ],
  ['DELETE FROM endings WHERE seq = 2', 'in rows 2 to 2'],
  ['ALTER TABLE endings RENAME COLUMN ending TO endinf', 'table "endings"'],
  ['DROP TABLE evaluations', 'no such table'],
])('after %s, no figure is derived and nothing is added', async ([sql, message]) => {
  const folder = await newRun();
  for (const id of ['a', 'b']) {
    using writer = new LedgerWriter(folder);
    await writer.endCall(await writer.startTry(id, 1), 'generate', { response: { usage: { cost: 7 } }, log: '' });
    await writer.addEvaluation({ identity: 1, case: id, candidate_digest: 'd', response: {} }, 0);
  }
  using db = new Database(join(folder, 'ledger.sqlite'));
  db.run(`DROP TRIGGER endings_UPDATE; DROP TRIGGER endings_DELETE; ${sql}`);
  using ledger = new Ledger(folder);
  expect(() => ledger.records()).toThrow(message);
  expect(() => new LedgerWriter(folder)).toThrow(message);
  expect([hasWriter(folder), verifyRun(folder).ok]).toEqual([false, false]);
});

test('a ledger with any page wiped is not written to', async () => {
  const folder = await newRun();
  const whole = readFileSync(join(folder, 'ledger.sqlite'));
  for (let at = 0; at < whole.length; at += 4096) {
    const wiped = Buffer.from(whole).fill(0, at, at + 4096);
    write(folder, { 'ledger.sqlite': wiped });
    expect(() => new LedgerWriter(folder)).toThrow('is damaged');
    expect(wiped.equals(readFileSync(join(folder, 'ledger.sqlite')))).toBe(true);
  }
});
