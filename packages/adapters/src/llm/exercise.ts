import { writeTree } from '@exgen/files';
import { isRunnable, languageName, requireLanguages } from '@exgen/languages';
import { readFiles } from '@exgen/llm';
import { type AdapterContext, type AdapterRequest, type AdapterResponse, messageOf } from '@exgen/protocol';
import { type Conversation, isUnusable } from './conversation.ts';
import type { LlmParameters } from './parameters.ts';
import { repair } from './repair.ts';

/** Delivers whatever files the model gave. What is missing or wrong in them is for the runner and the evaluator to say. */
export async function writeExercise(
  conversation: Conversation,
  prompt: string,
  request: AdapterRequest,
  parameters: LlmParameters,
  context: AdapterContext,
): Promise<AdapterResponse> {
  const repairs = parameters.approach === 'repair';
  const missing = repairs && (await missingToolchain(request.case.language));
  if (missing) return { ...conversation.respond('infrastructure_error'), ...missing };
  const reply = await conversation.ask(prompt);
  if (reply.kind === 'failure') return conversation.fail(reply);
  if (isUnusable(reply)) return conversation.endWith(reply);
  const first = readFiles(reply.text);
  const end = repairs ? await repair(conversation, first, request.limits, parameters, context) : { ...first, why: '' };
  if ('cause' in end) return conversation.fail(end);
  if (!context.signal.aborted) writeTree(end.files, request.output_dir);
  return conversation.respond('completed', [end.why, ...end.skipped].join('\n').trim());
}

/** Asked before any call is paid for. */
async function missingToolchain(language: string | undefined): Promise<{ message: string; halt: boolean } | undefined> {
  if (language === undefined) return undefined;
  if (!isRunnable(languageName(language)))
    return { message: `The approach "repair" cannot run tests in ${language}. Use "single".`, halt: false };
  return requireLanguages([languageName(language)]).then(
    () => undefined,
    (error) => ({ message: messageOf(error), halt: true }),
  );
}
