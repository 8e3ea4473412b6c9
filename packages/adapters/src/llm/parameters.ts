import { ModelSettings } from '@exgen/llm';
import { type Adapter, ExgenError, type Task } from '@exgen/protocol';
import { z } from 'zod';
import { fill, readPrompt, unknownTags } from './prompts.ts';

export const LlmParameters = ModelSettings.extend({
  approach: z.enum(['single', 'repair']).default('single').describe('`repair` runs its own tests, and tries again.'),
  max_repairs: z.int().min(1).max(50).default(3).describe('For `repair`: the most calls after the first.'),
  system_prompt: z.string().optional().describe("The text itself. A case's own replaces it."),
  prompt_file: z.string().min(1).optional().describe('Replaces the shipped prompt.'),
  repair_prompt_file: z.string().min(1).optional().describe('Replaces the shipped prompt that reports failures.'),
});
export type LlmParameters = z.infer<typeof LlmParameters>;

type Mistake = ReturnType<NonNullable<Adapter['review']>>[number];

const CASE_TAGS = ['brief', 'title', 'language', 'tags'];

export function reviewParameters(parameters: LlmParameters, task: Task, folder: string): Mistake[] {
  const { approach, prompt_file, repair_prompt_file } = parameters;
  const own = task === 'solution' ? 'starter' : 'bundle';
  const noTests = {
    key: 'approach',
    message: 'A solution has no tests of its own to be repaired by.',
    suggestion: 'Use "single".',
  };
  return [
    ...(task === 'solution' && approach === 'repair' ? [noTests] : []),
    ...reviewPrompt('prompt_file', prompt_file, folder, 'brief', [...CASE_TAGS, own]),
    ...reviewPrompt('repair_prompt_file', repair_prompt_file, folder, 'failures', ['failures']),
  ];
}

function reviewPrompt(
  key: string,
  file: string | undefined,
  folder: string,
  needed: string,
  tags: string[],
): Mistake[] {
  if (file === undefined) return [];
  try {
    const template = readPrompt('', folder, file);
    const stray = unknownTags(template, tags);
    if (stray[0]) {
      const line = template.slice(0, template.indexOf(stray[0])).split('\n').length;
      const suggestion = `Use ${tags.map((tag) => `{{${tag}}}`).join(', ')}, and close each {{#name}} with {{/name}}.`;
      return [{ key, message: `${file}:${line} has ${stray.join(', ')}, which cannot be filled.`, suggestion }];
    }
    if (fill(template, { [needed]: 'a' }) !== fill(template, { [needed]: 'b' })) return [];
    return [{ key, message: `${file} never shows the model the ${needed}.`, suggestion: `Add {{${needed}}} to it.` }];
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    const { message = error.message, suggestion = '' } = error.problems[0] ?? {};
    return [{ key, message: `${file}: ${message}`, suggestion }];
  }
}
