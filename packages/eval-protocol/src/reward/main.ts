// The process evaluator that calls a reward function. A request without a candidate only loads the function.
import { readTree, textOf } from '@exgen/files';
import { type EvaluatorRequest, type EvaluatorResponse, messageOf } from '@exgen/protocol';
import { messagesOf, type RowCase } from '../row.ts';
import { FAULTS } from './built-in.ts';
import { RewardParameters } from './parameters.ts';
import { callPython } from './python.ts';
import { responseTo } from './result.ts';
import { callTypeScript } from './typescript.ts';

const response = await respond(await Bun.stdin.json()).catch((error): EvaluatorResponse => {
  console.error(error);
  return { verdict: 'error', message: messageOf(error) };
});
// On a line of its own, whatever the reward has printed. Nor is a timer that it left waited for.
await Bun.write(Bun.stdout, `\n${JSON.stringify(response)}\n`);
process.exit(0);

async function respond(request: Partial<EvaluatorRequest>): Promise<EvaluatorResponse> {
  const parameters = RewardParameters.parse(request.parameters);
  const call = parameters.language === 'python' ? callPython : callTypeScript;
  process.chdir(parameters.project);
  if (parameters.python) process.env.EXGEN_PYTHON = parameters.python;
  if (!request.candidate_dir) return { ...(await call(parameters)).evidence, verdict: 'accepted' };
  const candidate = readTree(request.candidate_dir);
  if (textOf(candidate, 'finish_reason').trim() === 'length') {
    const checks = [{ id: 'truncated', status: 'fail' as const, message: FAULTS.truncated }];
    return { ...responseTo({ score: 0, reason: FAULTS.truncated }), checks };
  }
  const subject = request.case as RowCase;
  const messages = messagesOf(subject, textOf(candidate, 'response.md'));
  const { answer, evidence } = await call(parameters, { subject, messages });
  return { ...evidence, ...responseTo(answer) };
}
