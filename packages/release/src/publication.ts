import { type Ledger, runArgument } from '@exgen/ledger';
import { ExgenError, isWithheldCase, listSome, type Plan } from '@exgen/protocol';
import { withVisibilities } from './cases.ts';

/**
 * A release follows the run alone, so that anyone can make it again. A user who has since edited the config
 * may expect otherwise, so this returns warnings, and throws where the release would publish what the config now withholds.
 */
export function compareWithConfig(ledger: Ledger, now: Plan): string[] {
  const before = ledger.plan();
  const advice = `"exgen resume ${runArgument(ledger)}" records that, and generates nothing for a finished run.`;
  const ids = new Set(before.cases.map(({ id }) => id));
  const { visibility } = now.dataset;
  if (before.dataset.visibility === 'public' && visibility !== 'public' && now.cases.some(({ id }) => ids.has(id)))
    throw new ExgenError('input', `The dataset is now ${visibility}, and the run still has it as public. ${advice}`);
  const stored = withVisibilities(
    before,
    before.cases.map(({ id }) => ledger.lazyCase(id)),
  );
  const shown = new Set(stored.cases.filter((each) => !isWithheldCase(stored, each)).map(({ id }) => id));
  const restricted = now.cases.filter((each) => isWithheldCase(now, each) && shown.has(each.id)).map(({ id }) => id);
  if (restricted.length > 0)
    throw new ExgenError(
      'input',
      `The dataset now withholds cases that the run has as public: ${listSome(restricted)}. ${advice}`,
    );
  const changed = (['citation', 'public_names'] as const).filter((key) => !Bun.deepEquals(before[key], now[key]));
  return changed.map((key) => `The release does not follow the change to ${key} in the config. ${advice}`);
}
