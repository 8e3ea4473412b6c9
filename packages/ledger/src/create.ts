import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { displayPath, isVacant, publishFolder } from '@exgen/files';
import { type Case, ExgenError, errorCode, type Overrides, type Plan, VERSION } from '@exgen/protocol';
import { createDatabase, insert, withSqliteErrors } from './database.ts';
import { type Inheritance, inherit } from './inherit.ts';

export interface NewRun {
  plan: Plan;
  cases: readonly Case[];
  /** Absolute. */
  config: string;
  overrides: Overrides;
  concurrency: number;
  /** The text of the registration that the plan matches. */
  registration?: string;
  /** For the digests of its cases. Default: the run's own. */
  caseSalt?: string;
  inheritance?: Inheritance;
}

/** The folder appears with its whole plan, or not at all. */
export async function createRun(
  folder: string,
  { plan, cases, config, overrides, concurrency, registration, caseSalt, inheritance }: NewRun,
): Promise<void> {
  const taken = new ExgenError(
    'input',
    `The run ${displayPath(folder)} exists already. Continue with "exgen resume ${basename(folder)}", or start another with --id.`,
  );
  if (!isVacant(folder)) throw taken;
  const fill = (draft: string): void => {
    const at = new Date().toISOString();
    const fromRun = relative(
      join(realpathSync(dirname(folder)), basename(folder)),
      join(realpathSync(dirname(config)), basename(config)),
    );
    using db = createDatabase(draft);
    db.transaction(() => {
      const run = [basename(folder), at, VERSION, config, fromRun, JSON.stringify(overrides), concurrency];
      db.run('INSERT INTO run VALUES (?, ?, ?, ?, ?, ?, ?)', run);
      db.run('INSERT INTO plans (at, digest, plan) VALUES (?, ?, ?)', [at, plan.digest, JSON.stringify(plan)]);
      for (const each of cases) db.query('INSERT INTO cases VALUES (?, ?)').run(each.id, JSON.stringify(each));
      if (registration) insert(db, 'registrations', { registration });
      if (caseSalt) insert(db, 'salts', { salt: caseSalt });
      if (inheritance) inherit(db, draft, inheritance);
    })();
  };
  await publishFolder(folder, (draft) => withSqliteErrors(folder, () => fill(draft))).catch((error) => {
    throw errorCode(error) === 'ENOTEMPTY' || errorCode(error) === 'EEXIST' ? taken : error;
  });
}
