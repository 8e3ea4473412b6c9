import { count, formatDuration, formatLevel, type Pace, type Plan, type PlannedAttempt } from '@exgen/protocol';
import { tidy } from './bounds.ts';
import { ASSUMED, detectableDifference, POWER } from './statistics/simulation.ts';

/** The most that a plan's generation can cost, and what it can show. A figure that nothing bounds is null. */
export interface Forecast {
  most: {
    /** With every retry. Tries that an outage or an interruption costs come on top. */
    tries: number;
    try_time_ms: number | null;
    /** With as many tries at once as the config allows. */
    wall_time_ms: number | null;
    total_tokens: number | null;
    cost: number | null;
  };
  /** Null with one system. */
  detectable: (ReturnType<typeof detectableDifference> & { power: number; assumed: typeof ASSUMED }) | null;
}

/** `attempts` are those that still need a try. */
export function forecast(plan: Plan, pace: Pace, attempts: readonly PlannedAttempt[] = plan.attempts): Forecast {
  const { limits, retries, systems, analysis } = plan;
  const tries = attempts.length * (1 + retries);
  const lanes = [...Map.groupBy(attempts, ({ system }) => system)].map(([system, own]) => ({
    tries: own.length * (1 + retries),
    room: pace.system_concurrency[system] ?? pace.concurrency,
  }));
  const atOnce = Math.min(
    pace.concurrency,
    attempts.length,
    lanes.reduce((total, { room }) => total + room, 0),
  );
  // The tries of one attempt follow each other.
  const rounds = Math.max(
    tries === 0 ? 0 : Math.max(1 + retries, Math.ceil(tries / atOnce)),
    ...lanes.map((lane) => Math.ceil(lane.tries / lane.room)),
  );
  const times = (amount: number, limit: number | undefined): number | null =>
    limit === undefined ? null : tidy(amount * limit);
  const spent = (figure: 'total_tokens' | 'cost'): number | null => {
    const [limit, budget = Number.POSITIVE_INFINITY] = [limits[figure], pace.budget[figure]];
    // The tries under way when the budget is reached still finish.
    return limit === undefined ? null : tidy(Math.min(tries * limit, budget + atOnce * limit));
  };
  const contrasts = analysis.contrasts.length || (systems.length * (systems.length - 1)) / 2;
  const design = {
    cases: plan.cases.length,
    repetitions: plan.repetitions,
    confidence: analysis.confidence,
    contrasts,
  };
  return {
    most: {
      tries,
      try_time_ms: times(tries, limits.wall_time_ms),
      wall_time_ms: times(rounds, limits.wall_time_ms),
      total_tokens: spent('total_tokens'),
      cost: spent('cost'),
    },
    detectable: contrasts === 0 ? null : { ...detectableDifference(design), power: POWER, assumed: ASSUMED },
  };
}

export function describeMost({ most }: Forecast, { budget }: Pace): string[] {
  const spent = (figure: 'total_tokens' | 'cost', words: (amount: string) => string, what: string): string => {
    const [amount, paused] = [most[figure], budget[figure]];
    if (amount !== null) return words(amount.toLocaleString('en-US'));
    if (paused === undefined) return `no bound on ${what}: set limits.${figure} or budget.${figure}`;
    return `${words(paused.toLocaleString('en-US'))} by the budget, and whatever the tries then under way use`;
  };
  return [
    `${count(most.tries, 'try', 'tries')}, with every retry`,
    most.try_time_ms === null || most.wall_time_ms === null
      ? 'no bound on time: set limits.wall_time'
      : `${formatDuration(most.try_time_ms)} of generation, which is about ${formatDuration(most.wall_time_ms)} at this pace`,
    spent('total_tokens', (amount) => `${amount} tokens`, 'tokens'),
    spent('cost', (amount) => `a cost of ${amount}`, 'cost'),
    ...(most.total_tokens === null && most.cost === null
      ? []
      : ['(if systems keep to the limits, which exgen judges after each try)']),
  ];
}

export function describeDetectable({ detectable }: Forecast, { cases, repetitions }: Plan): string[] {
  if (!detectable) return ['no difference, with one system'];
  const { difference, power, assumed, simulated } = detectable;
  const correction = simulated.contrasts > 1 ? `, Holm's correction over ${simulated.contrasts} contrasts` : '';
  if (difference === null)
    return [
      `no difference, however large: too few cases (${cases.length}${correction}). Add cases; repetitions do not help`,
    ];
  const isScaled = simulated.cases < cases.length || simulated.repetitions < repetitions;
  return [
    `a true difference of ${Number((difference * 100).toFixed(1))} points or more, in ${formatLevel(power)} of studies`,
    `(${count(assumed.studies, 'simulated study', 'simulated studies')}: rates around ${formatLevel(assumed.mean_rate)}, a correlation of ${assumed.within_case_correlation} within a case,`,
    `none between systems${correction}${isScaled ? `; scaled from ${simulated.cases} cases × ${simulated.repetitions}` : ''})`,
  ];
}
