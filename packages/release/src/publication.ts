import { type Ledger, runArgument } from '@exgen/ledger';
import { ExgenError, type Plan } from '@exgen/protocol';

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
  const changed = (['citation', 'public_names'] as const).filter((key) => !Bun.deepEquals(before[key], now[key]));
  return changed.map((key) => `The release does not follow the change to ${key} in the config. ${advice}`);
}
