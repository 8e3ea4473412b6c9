import { findRun, Ledger } from '@exgen/ledger';
import { replan } from '@exgen/planner';
import { ExgenError, type Plan } from '@exgen/protocol';
import { compareWithConfig, createRelease, type ReleaseOptions } from '@exgen/release';
import { BUILT_INS } from './built-ins.ts';

/** Releases a run as it was recorded. Its config may have gone, or no longer be valid. */
export async function releaseRun(
  run: string,
  out: string,
  options: Omit<ReleaseOptions, 'builtIns'>,
): ReturnType<typeof createRelease> {
  using ledger = new Ledger(findRun(run));
  const config = ledger.findConfig();
  const current = config === undefined ? undefined : currentPlan(ledger, config);
  const warnings = current ? compareWithConfig(ledger, current) : [];
  const created = await createRelease(ledger, out, { ...options, builtIns: BUILT_INS.evaluators });
  return { ...created, warnings: [...warnings, ...created.warnings] };
}

/** Undefined for a config with mistakes, unless one may be an attempt to withhold something. */
function currentPlan(ledger: Ledger, config: string): Plan | undefined {
  try {
    return replan(ledger, config, BUILT_INS).plan;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    if (error.problems.some(({ message, suggestion }) => /visibility/.test(`${message} ${suggestion}`))) throw error;
    return undefined;
  }
}
