import { type Forecast, forecast } from '@exgen/analysis';
import type { Ledger } from '@exgen/ledger';
import {
  changesSince,
  describeRegistration,
  makePlan,
  matchRegistration,
  type Registered,
  readRegistration,
  register,
  registrationSalt,
} from '@exgen/planner';
import type { Overrides, Plan, Planned } from '@exgen/protocol';
import { type NewRun, openEarlierRun, planReuse, type ReuseOutline } from '@exgen/runner';
import { BUILT_INS } from './built-ins.ts';

export interface PlanningOptions extends Overrides {
  /** An earlier run, whose attempts to take over. */
  reuse?: string;
  /** Generate again those whose candidate is damaged there. */
  redoDamaged?: boolean;
  /** Ignore the registration beside the config. */
  unregistered?: boolean;
}

export interface Previewed extends Planned {
  forecast: Forecast;
  reuse: ReuseOutline | null;
  registration: Registered | null;
}

export function pickOverrides({ isolation, cases, systems, set }: Overrides): Overrides {
  return { isolation, cases, systems, set };
}

export function planStudy(config: string, overrides: Overrides = {}, earlier?: Plan): Planned {
  return makePlan(config, BUILT_INS, { overrides, earlier });
}

/** `earlier` is the run of `--reuse`, which must stay open until the new one is made. */
export async function prepareRun(config: string, options: PlanningOptions, earlier?: Ledger): Promise<NewRun> {
  const planned = planStudy(config, options, earlier?.plan());
  const registration = options.unregistered ? undefined : matchRegistration(config, planned.plan);
  const changes = earlier ? changesSince(earlier.plan(), planned, (id) => earlier.case(id)) : [];
  const reuse = earlier && (await planReuse(earlier, planned, changes, BUILT_INS, options.redoDamaged));
  return {
    config,
    overrides: pickOverrides(options),
    planned,
    registration,
    salt: registrationSalt(config, registration),
    reuse,
  };
}

/** What a run would do, cost and be able to show. With `lock`, it also writes the registration. */
export async function previewStudy(
  config: string,
  options: PlanningOptions & { lock?: boolean },
  warn: (message: string) => void,
): Promise<Previewed> {
  using earlier = openEarlierRun(options.reuse);
  const { planned, reuse } = await prepareRun(config, { ...options, unregistered: true }, earlier);
  const registered = options.lock ? await register(config, planned, BUILT_INS, warn) : readRegistration(config);
  return {
    ...planned,
    forecast: forecast(planned.plan, planned.pace, reuse?.attemptsLeft),
    reuse: reuse?.outline ?? null,
    registration: registered ? describeRegistration(config, registered, planned.plan) : null,
  };
}
