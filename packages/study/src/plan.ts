import { departures, type Forecast, forecast } from '@exgen/analysis';
import { makePlan, type Planned } from '@exgen/planner';
import type { Overrides, Plan, Registration } from '@exgen/protocol';
import { BUILT_INS } from './built-ins.ts';
import {
  describeRegistration,
  matchRegistration,
  type Registered,
  readRegistration,
  register,
} from './registration.ts';
import { openEarlierRun, type PlannedReuse, planReuse, type ReuseOutline } from './reuse.ts';

export interface PlanningOptions extends Overrides {
  /** An earlier run, whose attempts to take over. */
  reuse?: string;
  /** Generate anew those whose candidate is damaged there. */
  redoDamaged?: boolean;
  /** Ignore the registration beside the config. */
  unregistered?: boolean;
}

/** All that a new run starts from. It keeps the earlier run open. */
export interface Prepared extends Disposable {
  planned: Planned;
  registration?: Registration;
  reuse?: PlannedReuse;
}

export interface Previewed extends Planned {
  forecast: Forecast;
  reuse: ReuseOutline | null;
  registration: (Registered & { differences: string[] }) | null;
}

export function overridesOf({ isolation, cases, systems, set }: Overrides): Overrides {
  return { isolation, cases, systems, set };
}

export function planStudy(config: string, overrides: Overrides = {}, earlier?: Plan): Planned {
  return makePlan(config, BUILT_INS, { overrides: overridesOf(overrides), earlier });
}

export async function prepareRun(config: string, options: PlanningOptions): Promise<Prepared> {
  using opened = new DisposableStack();
  const earlier = options.reuse === undefined ? undefined : opened.use(openEarlierRun(options.reuse));
  const planned = planStudy(config, options, earlier?.plan());
  const registration = options.unregistered ? undefined : matchRegistration(config, planned.plan);
  const reuse = earlier && (await planReuse(earlier, planned, options.redoDamaged));
  const kept = opened.move();
  return { planned, registration, reuse, [Symbol.dispose]: () => kept.dispose() };
}

/** What a run would do, cost and be able to show. With `lock`, it also writes the registration. */
export async function previewStudy(
  config: string,
  options: PlanningOptions & { lock?: boolean },
  warn: (message: string) => void,
): Promise<Previewed> {
  using prepared = await prepareRun(config, { ...options, unregistered: true });
  const { planned, reuse } = prepared;
  const registered = options.lock ? await register(config, planned, warn) : readRegistration(config);
  return {
    ...planned,
    forecast: forecast(planned.plan, planned.pace, reuse?.attemptsLeft),
    reuse: reuse?.outline ?? null,
    registration: registered
      ? { ...describeRegistration(config, registered), differences: departures(registered, planned.plan) }
      : null,
  };
}
