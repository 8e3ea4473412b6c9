import { nest, textOf } from '@exgen/files';
import { z } from 'zod';
import { author } from './author.ts';
import { parseBody } from './body.ts';
import { ok } from './http.ts';
import type { Route } from './world.ts';
import { MODEL } from './world.ts';

const Chat = z.object({ messages: z.array(z.object({ role: z.string(), content: z.string() })).min(1) });

/** No part of Artemis. It answers the `llm` adapter's prompt for an exercise, so that a baseline can be rehearsed too. */
export const CHAT_ROUTE: Route = {
  step: 'chat',
  pattern: /^POST \/v1\/chat\/completions$/,
  answer(world, call) {
    const prompt = parseBody(call, Chat).messages.find(({ role }) => role === 'user')?.content ?? '';
    const { title, statement, repositories } = author(prompt, 'chat', 'org.example');
    const { template, solution, tests } = repositories;
    const tree = new Map([...nest(template, 'starter'), ...nest(solution, 'solution'), ...nest(tests, 'tests')]);
    const sources = [...tree.keys()].filter((path) => path.endsWith('.java')).map((path) => [path, textOf(tree, path)]);
    const settings = `${JSON.stringify({ title, language: 'java' })}\n`;
    const content = [['exercise.json', settings], ['statement.md', statement], ...sources]
      .map(([path, text]) => `=== ${path} ===\n\`\`\`\`\n${text}\`\`\`\`\n`)
      .join('\n');
    return ok({
      id: `chat-${world.nextId()}`,
      object: 'chat.completion',
      model: MODEL,
      choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }],
      usage: { prompt_tokens: Math.ceil(prompt.length / 4), completion_tokens: Math.ceil(content.length / 4) },
    });
  },
};
