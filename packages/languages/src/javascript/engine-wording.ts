import type { Packages } from './packages.ts';

/** Parts of Node's messages that a program would hardly write itself. */
const NODE_ONLY = [
  'Cannot (read|set|add|delete|define|redefine) propert',
  'Cannot (assign to read only|destructure|mix BigInt|use .in. operator)',
  'Cannot convert (undefined or null|a Symbol|a BigInt|object to primitive|.* to a BigInt)',
  'Cannot (read|write) private member|before initialization|Assignment to constant',
  'Reduce of empty|Converting circular|serialize a BigInt|URI malformed|Invalid regular expression',
  'Invalid (count value|(typed )?array length|string length|code point|time value)',
  'argument must be between|cannot be converted to a BigInt|cannot be invoked without|in JSON at position',
].join('|');
/** The words of those, and of Node's messages that a program may well have too. */
const NODE_WORDS = new Set(
  wordsOf(`${NODE_ONLY} property properties of reading setting variable with no initial value structure to is not a
    function iterable constructor defined extensible division by zero toFixed toPrecision toString digits radix and
    number because it an integer other types explicit conversions do know how unexpected token end input valid class
    new access which has only getter maximum call stack size exceeded unterminated group nothing repeat`),
);
const BUN_WORDING = new RegExp(
  [
    'is not an? (object|function|constructor|valid)|\\(evaluating |\\(near |is not iterable|JSON Parse error',
    '\\w\\.prototype\\.\\w|JSON\\.stringify cannot|Attempt(ed|ing) to|Cannot (access|call|convert|destructure)',
    'Invalid (Date|mix of|regular)|Array (length|size)|URI error|Out of memory|invalid divisor|Not an integer',
    'Failed to parse|argument must be|out of range of code points|reduce(Right)? of empty|Spread syntax|Unable to delete',
  ].join('|'),
);

/** For Jest's `expect` on Bun: a test that fails on the engine's wording says nothing about the program. */
export function refusingNodeWording(packages: Packages): Packages {
  const absentPackage = (message: string): string | undefined =>
    expectsNodeWording(message)
      ? `A test expects an error in the words of Node, and Bun has others. Name "jest" as the framework, which runs on Node.`
      : packages.absentPackage?.(message);
  return { ...packages, absentPackage };
}

function expectsNodeWording(message: string): boolean {
  const sideOf = (lines: RegExp): string => [...message.matchAll(lines)].map(([, text]) => text).join('\n');
  const expected = sideOf(/^(?:Expected[\w ]*:|Snapshot:|- (?!Expected|Snapshot)(?: *"\w+":)?)(.*)/gm);
  const received = sideOf(/^(?:Received[\w ]*:|Error message:|\+ )(.*)/gm);
  if (!expected || !received) return false;
  if (new RegExp(NODE_ONLY, 'i').test(expected)) return true;
  // Node puts the program's own names in quotes, or before "is not".
  const words = wordsOf(expected.replace(/'[^']*'|[\w$.]+(?= is not)|\\\w/g, ''));
  return BUN_WORDING.test(received) && words.length > 0 && words.every((word) => NODE_WORDS.has(word));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z]+/g) ?? [];
}
