import { collectGarbageAfter, isMapping, jsonParts, parseExactJson, parseJson } from '@exgen/files';
import { count, ExgenError, type TestList } from '@exgen/protocol';
import type { Fields } from './format.ts';

/** Reads the parallel lists `inputs` and `outputs`, with `fn_name` for calls, from an object or its JSON text. */
export function readInputOutput(row: Fields, field: string, { mayBeWrapped = false } = {}): TestList | undefined {
  const value = row[field];
  if (!value) return undefined;
  const refuse = (why: string): never => {
    throw new ExgenError('input', `This case has no tests that can be run: ${field} ${why}`);
  };
  const json = typeof value === 'string' ? value : JSON.stringify(value);
  if (!isMapping(parseJson(json) ?? parseExactJson(json))) refuse('is not a JSON object with "inputs" and "outputs".');
  collectGarbageAfter(json.length);
  const parts = jsonParts(json);
  if (parts.length === 0) return undefined;
  const member = (name: string): string =>
    parts.find((_, at) => at % 2 === 1 && parts[at - 1] === `"${name}"`) ?? 'null';
  const list = (name: string): string[] =>
    isList(member(name)) ? jsonParts(member(name)) : refuse(`has no list "${name}".`);
  const [inputs, outputs] = [list('inputs'), list('outputs')];
  if (inputs.length !== outputs.length)
    refuse(`has ${count(inputs.length, 'input')} and ${count(outputs.length, 'output')}.`);
  const pairs = inputs.map((input, at) => [input, outputs[at] as string] as const);
  const name = parseExactJson(member('fn_name'));
  if (!name)
    return {
      style: 'stdin',
      tests: pairs.map(([input, output]) => ({ input: toText(input), output: toText(output) })),
    };

  const tests = pairs.map(([input, output], at) => {
    // Nothing in a row of APPS tells a list of one from a wrapper around the result.
    const inner = mayBeWrapped && isList(output) ? jsonParts(output) : [];
    if (isList(input)) return { args: input, accepted: [output, ...(inner.length === 1 ? inner : [])] };
    // The other form in use has one JSON argument on each line, and the result as JSON in a string.
    const args = `[${toText(input).trim().split('\n').join(',')}]`;
    if (parseExactJson(args) === undefined) refuse(`has an input, number ${at + 1}, that is not a list of arguments.`);
    const result = output.startsWith('"') ? toText(output) : output;
    return { args, accepted: [parseExactJson(result) === undefined ? output : result] };
  });
  return { style: 'call', function: String(name), tests };
}

function isList(json: string): boolean {
  return json.startsWith('[');
}

/** A string is the text itself, and a list has its lines. */
function toText(json: string): string {
  const word = (part: string): string =>
    part.startsWith('"') ? JSON.parse(part) : isList(part) ? jsonParts(part).map(word).join(' ') : part;
  if (!isList(json)) return word(json);
  return jsonParts(json)
    .map((line) => `${word(line).replace(/\n$/, '')}\n`)
    .join('');
}
