import { expect, test } from 'vitest';
import { readRecording } from './recording.ts';

const node = { kind: 'object', id: 7 };
const read = (...lines) => readRecording(lines.map((line) => JSON.stringify(line)).join('\n')).inputs[0].input;
const made = { step: { kind: 'new', name: 'Node', args: [] }, outcome: { value: node } };

test('a later step uses what a function returned, though that was its own argument', () => {
  const passed = (name, value) => ({ step: { kind: 'call', name, args: [node] }, outcome: { value } });
  const input = read(made, passed('reverse', node), passed('size', { kind: 'number', value: 1 }));
  expect(input.map(({ args }) => args[0]?.id)).toEqual([undefined, 0, 1]);
});

test('but not what a method returned', () => {
  const method = (name) => ({ step: { kind: 'call', name, receiver: 7, args: [] }, outcome: { value: node } });
  expect(read(made, method('grow'), method('grow')).map(({ receiver }) => receiver)).toEqual([undefined, 0, 0]);
});
