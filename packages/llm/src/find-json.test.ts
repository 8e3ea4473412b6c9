import { expect, test } from 'vitest';
import { findJson } from './find-json.ts';

const ITEMS = [{ code: 'if (a) { return "}"; }' }];
const JSON_TEXT = JSON.stringify({ note: { a: 1 }, items: ITEMS });

test.for([
  JSON_TEXT,
  `Here it is {as asked}:\n\`\`\`json\n${JSON_TEXT}\n\`\`\`\nThe "items" are all there.`,
  `<think>{"items": []}</think>${JSON_TEXT}`,
  `Like {"items": ["..."]}, so: ${JSON_TEXT}`,
  JSON_TEXT.replace('}]', '},]'),
  JSON_TEXT.slice(0, -1),
])('%s', (reply) => expect(findJson(reply, 'items').items).toEqual(ITEMS));

test.for(['', 'No "items".', '{"other": 1}', '{"'.repeat(5000)])('no object in %#', (reply) =>
  expect(findJson(reply, 'items')).toBeUndefined(),
);
