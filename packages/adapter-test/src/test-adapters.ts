import { resolve } from 'node:path';
import { sumUsage } from '@exgen/analysis';
import { checkPrograms, checkSecrets } from '@exgen/process';
import { type Controls, count, ExgenError, type PlannedSystem, suggest, type Usage } from '@exgen/protocol';
import { NotReady } from '@exgen/runner';
import { planStudy, type StartOptions } from '@exgen/study';
import { type AdapterCheck, checkMaker } from './check.ts';
import { judgeDeadline, judgeIdleRecovery, judgeRecovery } from './cut-offs.ts';
import { type ProbeOptions, type ProbeResult, probe, type TestTarget } from './probe.ts';
import { hasCandidate, judgeRepeat, judgeReply } from './replies.ts';
import { judgeModel, judgeTrace, judgeUsage } from './usage.ts';

export interface AdapterTestOptions extends Pick<StartOptions, 'isolation'> {
  /** Default: all. */
  system?: readonly string[];
  /** Default: the first. */
  case?: string;
}

export interface TestedAdapter {
  system: string;
  /** Whether it can be benchmarked with this config. Null when the user stopped the test first. */
  ok: boolean | null;
  checks: AdapterCheck[];
  generations: number;
  /** What those reported. */
  usage: Usage;
  usage_lower_bound: boolean;
  /** The `state_dir` of each try whose work may still be running elsewhere. */
  kept: string[];
}

export interface TestedAdapters {
  ok: boolean;
  case: string;
  systems: TestedAdapter[];
}

/** A try is cut off halfway, but late enough for a program to start, and soon enough to save a long job's cost. */
const CUT_MS = { least: 1000, most: 60_000 };

class Stopped extends Error {}

/** Takes each system through the protocol. `announce` is told what that may cost, before anything starts. */
export async function testAdapters(
  config: string,
  options: AdapterTestOptions,
  controls: Controls,
  announce: (message: string) => void,
): Promise<TestedAdapters> {
  const planned = planStudy(config, options);
  const named = [...new Set(options.system)].map((id) => choose(planned.plan.systems, 'system', id));
  const systems = named.length > 0 ? named : planned.plan.systems;
  const chosen = choose(planned.cases, 'case', options.case);
  checkPrograms(systems, planned.folder);
  checkSecrets(systems, controls.reporter);

  const most = systems.reduce((sum, system) => sum + mostGenerations(system), 0);
  const shares = systems.map((system) => `${mostGenerations(system)} by ${system.id}`).join(', ');
  announce(`Starting up to ${count(most, 'generation')} for the case ${chosen.id}, which may cost money: ${shares}.`);
  controls.reporter.begin('generate', 0, most);
  const tested: TestedAdapter[] = [];
  try {
    for (const system of systems)
      tested.push(await testAdapter({ config: resolve(config), planned, system, case: chosen }, controls));
  } finally {
    controls.reporter.end();
  }
  return { ok: tested.every(({ ok }) => ok), case: chosen.id, systems: tested };
}

function choose<Part extends { id: string }>(parts: readonly Part[], kind: string, id = parts[0]?.id ?? ''): Part {
  const found = parts.find((part) => part.id === id);
  if (found) return found;
  const ids = parts.map((part) => part.id);
  throw new ExgenError('input', `The study has no ${kind} "${id}". ${suggest(id, ids)}`);
}

function mostGenerations({ supports }: PlannedSystem): number {
  return supports.includes('recover') ? 4 : 3;
}

async function testAdapter(target: TestTarget, { stop, reporter }: Controls): Promise<TestedAdapter> {
  const system = target.system.id;
  const generations: ProbeResult[] = [];
  const observe = async (name: string, options: ProbeOptions): Promise<ProbeResult> => {
    if (stop.drain.aborted) throw new Stopped();
    reporter.running(1);
    const observed = await probe(target, options, stop);
    if (observed && options.crash !== 'before') {
      generations.push(observed);
      reporter.item(`${system} ${name}`, observed.row.status, true);
    }
    if (!observed || stop.cancel.aborted) throw new Stopped();
    return observed;
  };

  const checks: AdapterCheck[] = [];
  let ok: boolean | null = true;
  try {
    for await (const check of examine(target, observe)) {
      checks.push(check);
      if (check.status === 'fail') ok = false;
      // Wrong usage spoils no later step. After any other failure, more tries would only cost money or leave jobs behind.
      if (check.status === 'fail' && check.id !== 'usage') break;
    }
  } catch (error) {
    if (error instanceof NotReady) {
      checks.push(checkMaker('describe')('fail', error.message, 'Fix the cause, and test again.'));
      ok = false;
    } else if (error instanceof Stopped) ok &&= null;
    else throw error;
  }
  const { usage, isLowerBound } = sumUsage(generations.map(({ row }) => row.usage));
  const kept = generations.flatMap((each) => each.kept ?? []);
  return { system, ok, checks, generations: generations.length, usage, usage_lower_bound: isLowerBound, kept };
}

/** The steps, in order. One starts only when its check is asked for. */
async function* examine(
  target: TestTarget,
  observe: (name: string, options: ProbeOptions) => Promise<ProbeResult>,
): AsyncGenerator<AdapterCheck> {
  const { limits, repetitions } = target.planned.plan;
  const { supports } = target.system;

  const reply = await observe('reply', { describe: true });
  if (supports.includes('describe')) yield checkMaker('describe')('pass', 'It says that it is ready.');
  yield judgeReply(reply);
  const repeat = await observe('repeat', { repetition: Math.min(2, repetitions) });
  yield judgeRepeat(repeat, reply, target);

  const delivered = [reply, repeat].filter(hasCandidate);
  yield judgeUsage(delivered, target);
  yield judgeModel(delivered, target);
  if (target.system.reconcile) yield judgeTrace(delivered);

  if (supports.includes('recover')) yield judgeIdleRecovery(await observe('idle-recovery', { crash: 'before' }));
  const whole = hasCandidate(reply) ? reply : repeat;
  const half = Math.min(...delivered.map(({ row }) => row.wall_time_ms ?? 0)) / 2;
  const cutMs = Math.round(Math.min(Math.max(half, CUT_MS.least), CUT_MS.most));
  const late = await observe('deadline', { limits: { ...limits, wall_time_ms: cutMs } });
  yield judgeDeadline(late, cutMs, whole, target);

  if (supports.includes('recover'))
    yield judgeRecovery(await observe('recovery', { crash: cutMs }), cutMs, whole, target);
  else {
    const advice =
      'If its work goes on elsewhere when the adapter dies, answer "recover" and list it under "supports".';
    const message = 'It does not support "recover", so a try that a crash cuts off is made again.';
    yield checkMaker('recovery')('skip', message, target.system.command ? advice : undefined);
  }
}
