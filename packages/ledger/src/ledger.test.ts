import { Database } from 'bun:sqlite';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, write } from '@test/files';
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
