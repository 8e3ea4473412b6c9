import { type Ledger, runArgument } from '@exgen/ledger';
import { replan } from '@exgen/planner';
import { ExgenError, type Plan } from '@exgen/protocol';
import { BUILT_INS } from './built-ins.ts';

/**
 * A release follows the run alone, so that anyone can make it again. Whoever has since edited the config expects otherwise:
 * this gives the warnings for them, and throws where the release would publish what the config now withholds.
 */
export function checkPublication(ledger: Ledger): string[] {
  const [before, now] = [ledger.plan(), planOfConfig(ledger)];
  if (!now) return [];
  const advice = `"exgen resume ${runArgument(ledger)}" records that, and generates nothing for a finished run.`;
  const ids = new Set(before.cases.map(({ id }) => id));
  const { visibility } = now.dataset;
  if (before.dataset.visibility === 'public' && visibility !== 'public' && now.cases.some(({ id }) => ids.has(id)))
    throw new ExgenError('input', `The dataset is now ${visibility}, and the run still has it as public. ${advice}`);
  const changed = (['citation', 'public_names'] as const).filter((key) => !Bun.deepEquals(before[key], now[key]));
  return changed.map((key) => `The release does not follow the change to ${key} in the config. ${advice}`);
}

function planOfConfig(ledger: Ledger): Plan | undefined {
  const config = ledger.findConfig();
  try {
    return config === undefined ? undefined : replan(ledger, config, BUILT_INS).plan;
  } catch (error) {
    if (error instanceof ExgenError) return undefined;
    throw error;
  }
}
