import { dirname } from 'node:path';
import { deriveResults, observe } from '@exgen/analysis';
import { parseWhole, readSource } from '@exgen/files';
import { cacheFolder } from '@exgen/languages';
import { findRun, inStage } from '@exgen/ledger';
import { keyVariables, ModelSettings, openModel, PACE_SETTINGS } from '@exgen/llm';
import { environmentFor, unsetVariables } from '@exgen/process';
import { type Controls, digestHex, digestJson, ExgenError, type RunRecords, workThrough } from '@exgen/protocol';
import { modelNames } from './blinding.ts';
import { privacyWarning } from './export.ts';
import { loadItemView } from './item-view.ts';
import { judgePrompt, promptTemplate, readReply, unusable } from './judge-prompt.ts';
import { buildReviewReport, findReview, type ReportedReview, type SampleOption } from './report.ts';
import { ReviewWriter } from './store.ts';

export interface JudgeOptions extends SampleOption {
  /** A file of model settings. */
  config: string;
  /** Asks again where the reply was of no use. */
  retry?: boolean;
  concurrency?: number;
}

export interface JudgedReview extends ReportedReview {
  judge: string;
  /** Items that the next call will ask about. */
  remaining: number;
  /** What the API said when it gave no reply. */
  failures: string[];
}

/** Has a model rate the items that it has not rated yet. Each reply is recorded as it comes. */
export async function judgeReview(run: string, options: JudgeOptions, controls: Controls): Promise<JudgedReview> {
  const { stop, reporter } = controls;
  const settings = parseWhole(readSource(options.config), ModelSettings);
  const variables = { env: [], secrets: keyVariables(settings) };
  using ledger = new ReviewWriter(findRun(run));
  const records = ledger.records();
  const { sample, judgements } = findReview(ledger, options.sample);
  const judge = judgeId(settings);
  const earlier = Map.groupBy(
    judgements.filter((judgement) => judgement.judge === judge),
    ({ item }) => item,
  );
  const open = sample.items.filter(({ id }) => {
    const last = earlier.get(id)?.at(-1);
    return !last || (options.retry && last.problem !== null);
  });
  const [unset] = open.length > 0 ? unsetVariables(variables) : [];
  if (unset) {
    const message = `The judge needs the variable ${unset}, which is not set. Export it; exgen reads no .env file.`;
    throw new ExgenError('environment', message);
  }
  if (open.length > 0) for (const message of warningsFor(settings, records)) reporter.warn(message);

  const model = openModel(settings, environmentFor(variables), cacheFolder(), dirname(options.config));
  const concurrency = options.concurrency ?? ledger.info.concurrency;
  const progress = { stage: 'Judging', concurrency, done: sample.items.length - open.length };
  const failures = new Set<string>();
  let [remaining, isHalted] = [open.length, false];
  await inStage(ledger, 'judge', [variables], { warn: (message) => reporter.warn(message) }, (_, mask) =>
    workThrough(open, progress, controls, async (item) => {
      if (isHalted) return;
      const content = judgePrompt(loadItemView(ledger, records, item), sample.rubric);
      const turn = (earlier.get(item.id)?.length ?? 0) + 1;
      const answer = mask.value(
        await model.complete([{ role: 'user', content }], { seed: turn, repetition: turn, signal: stop.cancel }),
      );
      if (answer.kind === 'failure' && answer.cause !== 'too-long') {
        // Only a refusal of this one request leaves hope for the next.
        isHalted ||= answer.cause !== 'request' && answer.cause !== 'waiting';
        if (!stop.cancel.aborted) failures.add(answer.message);
        return reporter.item(item.id, 'no reply', false);
      }
      const said =
        answer.kind === 'reply'
          ? { ...readReply(answer, sample.rubric), reply: answer.text, usage: answer.usage }
          : { ...unusable('The item is too long for the model.'), reply: null, usage: null };
      const value = mask.value({ judge, model: settings.model, item: item.id, ...said });
      ledger.addReviewRecords(sample.id, [{ kind: 'judgement', value }]);
      remaining--;
      reporter.item(item.id, said.problem ?? 'completed', true);
    }),
  );
  return { judge, remaining, failures: [...failures], ...buildReviewReport(ledger, sample.id) };
}

/** Of all that can change a reply. The answers of two identities are never mixed. */
function judgeId(settings: ModelSettings): string {
  const idle: string[] = [...PACE_SETTINGS, 'api_key_env', 'cache'];
  const decisive = Object.entries(settings).filter(([name]) => !idle.includes(name));
  return digestHex(digestJson([Object.fromEntries(decisive), promptTemplate()])).slice(0, 12);
}

function warningsFor({ model, base_url, batch }: ModelSettings, records: RunRecords): string[] {
  const { plan } = records;
  const own = deriveResults(observe(records)).attempts.filter((row) => modelNames(row, plan.systems).includes(model));
  return [
    ...privacyWarning(
      plan,
      `Its briefs and candidates are ${base_url ? `sent to ${new URL(base_url).host}` : `written to ${batch}`}.`,
    ),
    ...[...new Set(own.map(({ system }) => system))].map(
      (system) => `${model} is also the model of the system ${system}, and may favour its own work.`,
    ),
  ];
}
