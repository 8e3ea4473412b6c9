import { type AdapterResponse, type Limits, USAGE_FIELDS, type Usage } from '@exgen/protocol';

const LIMITED = ['total_tokens', 'model_calls', 'cost'] as const;

export function toUsage(reported: AdapterResponse['usage']): Usage {
  const usage = buildUsage((field) => reported?.[field] ?? null);
  const { input_tokens: input, output_tokens: output } = usage;
  if (input === null || output === null) return usage;
  return { ...usage, total_tokens: Math.max(usage.total_tokens ?? 0, input + output) };
}

/** A figure that no part knows stays null. One that only some know is a lower bound. */
export function sumUsage(parts: readonly Usage[]): { usage: Usage; isLowerBound: boolean } {
  const usage = buildUsage((field) => {
    let total: number | null = null;
    for (const { [field]: figure } of parts) if (figure !== null) total = (total ?? 0) + figure;
    // Rounded, so that 0.1 + 0.2 reads 0.3.
    return total === null ? null : Number(total.toPrecision(15));
  });
  return {
    usage,
    isLowerBound: USAGE_FIELDS.some((field) => usage[field] !== null && parts.some((part) => part[field] === null)),
  };
}

/** What is known to have been used, at the least. */
export function usedAtLeast(usage: Usage, field: (typeof LIMITED)[number]): number {
  return usage[field] ?? (field === 'total_tokens' ? (usage.input_tokens ?? 0) + (usage.output_tokens ?? 0) : 0);
}

export function passedLimit(usage: Usage, limits: Limits): string | undefined {
  return LIMITED.find((field) => usedAtLeast(usage, field) > (limits[field] ?? Number.POSITIVE_INFINITY));
}

/** A limit that cannot be judged, since its figure was not reported. */
export function unjudgedLimit(usage: Usage, limits: Limits): string | undefined {
  return LIMITED.find((field) => limits[field] !== undefined && usage[field] === null);
}

function buildUsage(figure: (field: keyof Usage) => number | null): Usage {
  const usage = {} as Usage;
  for (const field of USAGE_FIELDS) usage[field] = figure(field);
  return usage;
}
