import { isWords } from './words.ts';

/** Keys of model providers that secretlint lacks. */
const PROVIDER_KEYS = {
  google: /\bAIza[\w-]{35}(?![\w-])/g,
  openrouter: /\bsk-or-v1-[0-9a-f]{64}\b/g,
  fireworks: /\bfw_(?=[a-z]{0,30}[A-Z\d])[A-Za-z\d]{22,24}\b/g,
  azure: /\b[A-Za-z\d]{52}JQQJ99[A-Za-z\d]{26}\b/g,
  deepseek: /\bsk-[0-9a-f]{32}\b/g,
};

/** A bare `key` is not among the names, since exercises on ciphers and maps are full of those. */
const ASSIGNED =
  /(?:(?:(?:api|access|secret|auth|subscription|openai|azure)[_.-]?key|secret|token|passw(?:or)?d)_?\d?[\\"'`\]]{0,3}[ \t]{0,20}(?::[ \t]?\w{1,10}[ \t]{0,3}=|:=|=>|[=:])[ \t]{0,20}[\\"'`]{0,3}|\bBearer )([\w+/.~-]{16,500}={0,2})(?![\w+/.~([-])/gi;

const MADE_UP = /example|sample|dummy|fake|your|placeholder|xxxx|(.)\1{5}|abcde|12345|a1b2c3|1a2b3c|abc123/i;
const SHORTEST_KEY = 16;

/** Where a text has a provider's key, or assigns a random value to a name such as `api_key`. */
export function matchKeyForms(text: string): { index: number; kind: string }[] {
  const byProvider = Object.entries(PROVIDER_KEYS).flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].filter(([key]) => !MADE_UP.test(key)).map(({ index }) => ({ index, kind })),
  );
  const assigned = [...text.matchAll(ASSIGNED)]
    .filter(([, value = '']) => looksRandom(value))
    .map(({ index, 0: whole }) => ({ index: index + whole.length - 1, kind: 'generic' }));
  return [...byProvider, ...assigned];
}

/** A random value keeps changing between digits and both cases, and is no name, number or path. */
export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST_KEY || /\s/.test(value) || MADE_UP.test(value)) return false;
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  const isName = (value.match(/\d+/g)?.length ?? 0) <= 2 && isWords(value.replace(/[\d/]+/g, '_'));
  return changes >= Math.max(4, value.length / 8) && !isName;
}
