import { GAP_MEANINGS } from '@exgen/analysis';
import { suggest, USAGE_FIELDS, type Usage } from '@exgen/protocol';
import { type AdapterCheck, checkMaker } from './check.ts';
import type { ProbeResult, TestTarget } from './probe.ts';

const LIMITED = ['model_calls', 'total_tokens', 'cost'] as const;

/** What the delivered tries reported, against what the config's limits and budget need. */
export function judgeUsage(delivered: readonly ProbeResult[], { planned, system }: TestTarget): AdapterCheck {
  const say = checkMaker('usage');
  const usages = delivered.map(({ row }) => row.usage);
  const lacking = LIMITED.filter((field) => usages.some((usage) => usage[field] === null));
  const advise = (fields: readonly string[]): string => {
    const names = fields.map((field) => (field === 'total_tokens' ? 'input_tokens, output_tokens' : field));
    return `Report ${names.join(', ')} under "usage".${unreadKeys(delivered)}`;
  };

  const canBePriced = delivered.every(
    ({ row }) => row.model && row.usage.input_tokens !== null && row.usage.output_tokens !== null,
  );
  const limits: Record<string, number | undefined> = planned.plan.limits;
  const budget: Record<string, number | undefined> = planned.pace.budget;
  for (const [section, set, effect] of [
    ['limits', limits, 'no attempt could succeed: each accepted one would be usage_unknown'],
    ['budget', budget, 'the budget could not count what it spends, and would pause it'],
  ] as const) {
    const needed = lacking.filter(
      (field) => set[field] !== undefined && !(section === 'budget' && field === 'cost' && canBePriced),
    );
    if (needed.length === 0) continue;
    const remove = `emove ${needed.map((field) => `${section}.${field}`).join(' and ')} from the config.`;
    const advice = system.command ? `${advise(needed)} Or r${remove}` : `R${remove}`;
    return say('fail', `It does not report ${needed.join(', ')}, so ${effect}.`, advice);
  }

  const warning = usages.map(usageWarning).find(Boolean);
  if (warning) return say('warn', ...warning);
  if (lacking.length === 0) return say('pass', 'It reports its model calls, tokens and cost.');
  const message = `It does not report ${lacking.join(', ')}, so it can be neither limited nor compared by that.`;
  return say('warn', message, system.command ? advise(lacking) : 'Set no such limit or budget in a study with it.');
}

export function judgeModel(delivered: readonly ProbeResult[], { system }: TestTarget): AdapterCheck {
  const say = checkMaker('model');
  const models = [...new Set(delivered.map(({ row }) => row.model))];
  if (!models.includes(null)) return say('pass', `It names its model: ${models.join(', ')}.`);
  const advice = system.command
    ? 'Give "model" in the response, if it uses one.'
    : 'Name it in your report, if there is one.';
  return say('warn', 'It names no model, so the results will not show which one answered.', advice);
}

/** For a system with `reconcile`. A try that disagrees with its trace has failed already. */
export function judgeTrace(delivered: readonly ProbeResult[]): AdapterCheck {
  const say = checkMaker('trace');
  const unseen = delivered.find(({ row }) => row.reconciliation?.status !== 'match');
  if (!unseen) return say('pass', 'Its usage agrees with its trace.');
  const gap = unseen.row.reconciliation?.gap;
  const why = gap ? GAP_MEANINGS[gap] : 'its trace shows none of the figures that it reports';
  return say(
    'warn',
    `Its usage could not be checked: ${why}.`,
    'Send a span for each model call; see docs/telemetry.md.',
  );
}

/** The figures that a whole try reports, and one that was cut off does not. */
export function lostFigures(cut: ProbeResult, whole: ProbeResult): string[] {
  return LIMITED.filter((field) => whole.row.usage[field] !== null && cut.row.usage[field] === null);
}

function usageWarning(usage: Usage): [message: string, advice: string] | undefined {
  const { model_calls, input_tokens, output_tokens, cached_input_tokens } = usage;
  if (input_tokens !== null && (cached_input_tokens ?? 0) > input_tokens)
    return ['It reports more cached_input_tokens than input_tokens.', 'Count the cached ones in input_tokens too.'];
  // A system that uses no model may report 0 throughout, and a model that is not billed costs 0.
  const counts = [model_calls, input_tokens, output_tokens, usage.total_tokens];
  if (counts.includes(0) && counts.some(Boolean))
    return ['It reports 0 for calls or tokens, although it used a model.', 'Leave out a figure that you do not know.'];
  return undefined;
}

/** Keys such as `prompt_tokens` are valid, and count for nothing. */
function unreadKeys(delivered: readonly ProbeResult[]): string {
  const keys = delivered.flatMap(({ record }) => Object.keys(record.endings[0]?.response?.usage ?? {}));
  const stray = keys.find((key) => !USAGE_FIELDS.some((field) => field === key));
  return stray ? ` exgen does not read "${stray}". ${suggest(stray, USAGE_FIELDS)}` : '';
}
