import { readdirSync } from 'node:fs';
import { read, write } from './files.ts';
import { completion } from './model-server.ts';

/** The open requests of a batch folder. */
export function openRequests(folder: string) {
  const lines = read(folder, 'requests.jsonl').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line)).map((each) => ({ ...each, prompt: each.body.messages.at(-1).content }));
}

/** Writes a new output file, last request first. A request for which `reply` gives nothing stays open. */
export function answerBatch(
  folder: string,
  reply: (request: ReturnType<typeof openRequests>[number]) => string | undefined,
) {
  const lines = openRequests(folder).flatMap((request) => {
    const text = reply(request);
    const response = { status_code: 200, body: completion(text) };
    return text === undefined ? [] : `${JSON.stringify({ custom_id: request.custom_id, response, error: null })}\n`;
  });
  write(folder, { [`output-${readdirSync(folder).length}.jsonl`]: lines.reverse().join('') });
}

/** A reply to the request for a proposal. */
export function proposal(path: string, code: string, promises: object[], open: object[] = []) {
  return `=== solution/${path} ===\n\`\`\`\`\n${code}\`\`\`\`\n\n=== promises.json ===\n\`\`\`json\n${JSON.stringify({ promises, open })}\n\`\`\`\n`;
}

/** The promises of the exercise `FARES`, for its solution in any language. `ask` gives the input and the result. */
export function faresPromises(
  ask = (age: number, fare: number): object => ({ input: [`fare(${age})`], returns: fare }),
) {
  return [
    { quote: 'Children under 6 ride free', stated: true, ...ask(5, 0), wrong: { replace: '< 6', with: '< 5' } },
    { quote: 'those under 18 pay 3', stated: true, ...ask(17, 3), wrong: { replace: '< 18', with: '< 17' } },
    { quote: 'others pay 8', stated: true, ...ask(18, 8), wrong: { replace: '< 18', with: '<= 18' } },
  ];
}

/** A solver that gives one reply to each kind of request. A function gets the number of the sample, from 1. */
export function scriptedSolver(replies: Partial<Record<'proposal' | 'fairness' | 'topic', unknown>>) {
  return ({ prompt, body }: { prompt: string; body: { seed: number } }): string => {
    const kind = prompt.includes('{"failures"')
      ? 'fairness'
      : prompt.includes('{"requirements"')
        ? 'topic'
        : 'proposal';
    const step = replies[kind] ?? 'No idea.';
    const reply = typeof step === 'function' ? step(body.seed - 1) : step;
    return typeof reply === 'string' ? reply : JSON.stringify(reply);
  };
}
