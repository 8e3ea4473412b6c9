import { ownFiles } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import type { EvaluatorResponse, Plan } from '@exgen/protocol';

const REJECTED = 'It was rejected after exgen had masked';

/** A candidate in which a secret was masked is not what its system delivered, so its rejection may be exgen's doing. */
export function unlessMasked(response: EvaluatorResponse, files: Tree, plan: Plan): EvaluatorResponse {
  const names = [...plan.systems, ...plan.evaluators].flatMap(({ env, secrets }) => [...env, ...secrets]);
  if (response.verdict !== 'rejected' || names.length === 0) return response;
  for (const [file, content] of ownFiles(files, plan.task)) {
    const text = `${file}\n${Buffer.from(content).toString('latin1')}`;
    const name = names.find((each) => text.includes(`[masked ${each}]`));
    if (name) return { verdict: 'error', message: `${REJECTED} ${name} in ${file}.` };
  }
  return response;
}

/** Whether an `error` has this cause, which another evaluation would not remove. */
export function isFromMasking({ message }: { message: string }): boolean {
  return message.startsWith(REJECTED);
}
