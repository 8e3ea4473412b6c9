import { join } from 'node:path';
import { createRun, LedgerWriter } from '@exgen/ledger';
import { makePlan } from '@exgen/planner';
import { onTestFinished } from 'vitest';
import { makeStudy } from './cli.ts';

export const NO_BUILT_INS = { adapters: [], evaluators: [] };

/** A process evaluator that notes each call in judged.log. */
export function judge(script = `echo '{"verdict":"accepted"}'`, id = 'judge') {
  return { id, command: ['sh', '-c', `cat > request.json; echo call >> judged.log; ${script}`] };
}

/** Controls that keep the warnings, and that `cancel` stops. */
export function testControls() {
  const [stopper, warnings] = [new AbortController(), [] as string[]];
  const reporter = { begin() {}, item() {}, running() {}, end() {}, warn: (text: string) => warnings.push(text) };
  return { reporter, warnings, stop: { drain: stopper.signal, cancel: stopper.signal }, cancel: () => stopper.abort() };
}

/** A study as `makeStudy` writes it, planned, and with a new run whose ledger is open. For the tests of one stage. */
export async function openRun(systems: Parameters<typeof makeStudy>[0], settings: Record<string, unknown> = {}) {
  const study = makeStudy(systems, { evaluators: [judge()], ...settings });
  const file = join(study.folder, 'benchmark.yaml');
  const planned = makePlan(file, NO_BUILT_INS);
  await createRun(study.run, { plan: planned.plan, cases: planned.cases, config: file, overrides: {}, concurrency: 1 });
  const ledger = new LedgerWriter(study.run);
  onTestFinished(() => ledger[Symbol.dispose]());
  return { ...study, file, planned, ledger };
}
