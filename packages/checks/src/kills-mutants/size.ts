import { calleeOf, type Search } from '@exgen/witnesses';
import type { CheckContext } from '../context.ts';
import type { Hole } from './holes.ts';
import { toProgram } from './run.ts';

/** Inputs to try, where they cost little and where each is a process. */
const [TRIES, FEW_TRIES] = [100, 20];

/** Of the fair inputs of its function, the share that the hole's program gets wrong. */
export async function holeSize(context: CheckContext, search: Search, { mutant, witness }: Hole): Promise<number> {
  const { pool, target, domain } = search;
  const lastCallee = ({ input }: Hole['witness']['source']): string => input.slice(-1).map(calleeOf).join();
  const all = pool.filter((each) => lastCallee(each) === lastCallee(witness.source) && domain.isStated(each.input));
  const stride = Math.ceil(all.length / (target.isCheap ? TRIES : FEW_TRIES));
  const inputs = all.filter((_, at) => at % stride === 0);
  const [wrong = []] = await search.witnesses([toProgram(context, mutant)], inputs.length, inputs);
  return wrong.length / Math.max(FEW_TRIES, inputs.length);
}
