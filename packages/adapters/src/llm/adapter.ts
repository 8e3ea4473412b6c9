import { join } from 'node:path';
import { writeFile } from '@exgen/files';
import { keyVariables, PACE_SETTINGS } from '@exgen/llm';
import { probeSandbox } from '@exgen/process';
import { type Adapter, messageOf } from '@exgen/protocol';
import { Conversation, isUnusable } from './conversation.ts';
import { writeExercise } from './exercise.ts';
import { LlmParameters, reviewParameters } from './parameters.ts';
import { fill, readPrompt, SHIPPED_DIGEST } from './prompts.ts';

/** Asks a model behind an OpenAI-compatible API. */
export const llmAdapter: Adapter = {
  name: 'llm',
  version: `1+${SHIPPED_DIGEST}`,
  tasks: ['exercise', 'solution'],
  parameters: LlmParameters,
  pathParameters: ['prompt_file', 'repair_prompt_file'],
  paceParameters: PACE_SETTINGS,
  secretsOf: keyVariables,
  review: (parameters, task, folder) => reviewParameters(LlmParameters.parse(parameters), task, folder),
  async describe({ parameters }, { isolation }) {
    try {
      if (parameters.approach === 'repair' && isolation === 'sandbox') await probeSandbox();
      return { ready: true };
    } catch (error) {
      return { ready: false, message: `The approach "repair" runs generated code. ${messageOf(error)}` };
    }
  },
  async generate(request, context) {
    const parameters = LlmParameters.parse(request.parameters);
    const { brief, title, language, tags, starter } = request.case;
    const values = { brief, title, language, tags: tags?.join(', '), starter, bundle: readPrompt('bundle') };
    const usual = parameters.prompt_file === undefined ? request.case.usual_prompt : undefined;
    const prompt = usual ?? fill(readPrompt(request.task, context.folder, parameters.prompt_file), values);
    const conversation = new Conversation(request, parameters, context);
    if (request.task === 'exercise') return writeExercise(conversation, prompt, request, parameters, context);
    const reply = await conversation.ask(prompt);
    if (reply.kind === 'failure') return conversation.fail(reply);
    if (isUnusable(reply)) return conversation.endWith(reply);
    // Saved as it came: finding the program in it is the evaluator's work.
    writeFile(join(request.output_dir, 'response.md'), reply.text);
    if (reply.ending === 'truncated') writeFile(join(request.output_dir, 'finish_reason'), 'length');
    return conversation.respond('completed');
  },
};
