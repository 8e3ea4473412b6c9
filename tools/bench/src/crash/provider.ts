import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '@exgen/files';
import { compareText } from '@exgen/protocol';
import { fares, PROPOSAL } from './exercises.ts';

/** A batch may expire half done, and the rest must then be asked for again. */
const ANSWERED_AT_ONCE = 8;

interface Line {
  custom_id: string;
  body: { model: string; messages: { content: string }[] };
}

/** Answers the open requests of a batch folder, as a Batch API does. False if there are none. */
export function answerRequests(folder: string): boolean {
  const requests = linesOf(join(folder, 'requests.jsonl')).flatMap((line) => line ?? []);
  const lines = requests.slice(0, ANSWERED_AT_ONCE).map(({ custom_id, body }) => {
    const choices = [{ message: { role: 'assistant', content: replyTo(body) }, finish_reason: 'stop' }];
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
    return `${JSON.stringify({ custom_id, response: { status_code: 200, body: { choices, usage } } })}\n`;
  });
  if (lines.length > 0) writeFileSync(join(folder, `output-${crypto.randomUUID()}.jsonl`), lines.join(''));
  return lines.length > 0;
}

/** The id of each request that was answered, as often as it was. */
export function paidFor(folder: string): string[] {
  const outputs = readdirSync(folder).filter((name) => name.startsWith('output-'));
  return outputs.flatMap((name) => linesOf(join(folder, name)).map((line) => `${line?.custom_id}`)).sort(compareText);
}

/** `isHandedOver`: exgen has said that the requests are to be answered. */
export function faultsOfBatch(folder: string, isHandedOver: boolean): string[] {
  const lines = linesOf(join(folder, 'requests.jsonl'));
  if (lines.includes(undefined)) return [`A request in ${folder} is half written.`];
  const ids = [...paidFor(folder), ...(isHandedOver ? lines.map((line) => line?.custom_id) : [])];
  return ids.filter((id, at) => ids.indexOf(id) !== at).map((id) => `${id} would be paid for twice.`);
}

function linesOf(file: string): (Line | undefined)[] {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => parseJson(line) as Line | undefined);
}

function replyTo({ model, messages }: Line['body']): string {
  const prompt = messages.at(-1)?.content ?? '';
  if (model === 'writer') {
    const title = /sound|solution fails|without tests|abstains/.exec(prompt)?.[0];
    return asFiles(fares(title === 'sound' ? [5, 6, 17, 18] : [5, 6, 40], title));
  }
  if (prompt.includes('{"requirements"')) return '{"requirements":[{"quote":"Double a number","met":true}]}';
  return asFiles(PROPOSAL);
}

function asFiles(files: Record<string, string>): string {
  return Object.entries(files)
    .map(([path, text]) => `=== ${path} ===\n\`\`\`\`\n${text}\n\`\`\`\`\n`)
    .join('\n');
}
