import { keyVariables, PACE_SETTINGS } from '@exgen/llm';
import type { Adapter } from '@exgen/protocol';
import { Conversation } from './conversation.ts';
import { LlmParameters, reviewParameters } from './parameters.ts';
import { fill, readPrompt, SHIPPED_DIGEST } from './prompts.ts';
import { writeSolution } from './solution.ts';

/** Asks a model behind an OpenAI-compatible API. */
export const llmAdapter: Adapter = {
  name: 'llm',
  version: `1+${SHIPPED_DIGEST}`,
  tasks: ['solution'],
  parameters: LlmParameters,
  pathParameters: ['prompt_file', 'repair_prompt_file'],
  paceParameters: PACE_SETTINGS,
  secretsOf: keyVariables,
  review: (parameters, task, folder) => reviewParameters(LlmParameters.parse(parameters), task, folder),
  generate(request, context) {
    const parameters = LlmParameters.parse(request.parameters);
    const { brief, title, language, tags, starter } = request.case;
    const values = { brief, title, language, tags: tags?.join(', '), starter };
    const prompt = fill(readPrompt(request.task, context.folder, parameters.prompt_file), values);
    return writeSolution(new Conversation(request, parameters, context), prompt, request.output_dir);
  },
};
