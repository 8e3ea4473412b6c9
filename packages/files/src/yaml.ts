import { messageOf, type Path } from '@exgen/protocol';
import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  visit,
} from 'yaml';
import type { Position } from './json-positions.ts';

const MAX_ALIASES = 10_000;

interface YamlMistake {
  offset?: number;
  message: string;
  suggestion?: string;
}

type Targets = Map<Alias, Node | undefined>;

const ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  DUPLICATE_KEY: 'Keep one of the two.',
  BLOCK_AS_IMPLICIT_KEY: 'Put text that contains ": " in quotes, or check the indentation.',
  MULTIPLE_DOCS: 'Remove the "---".',
  RESOURCE_EXHAUSTION: 'Check the brackets.',
};

const MESSAGES: Record<string, string> = {
  MULTIPLE_DOCS: 'A second document starts here.',
  RESOURCE_EXHAUSTION: 'Values nest far too deep.',
};

export function parseYaml(
  text: string,
): { value: unknown; locate(path: Path): Position } | { mistakes: YamlMistake[] } {
  // At another level, the library prints its warnings by itself, with text of the file in them.
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: 'error' });
  const mistakes = document.errors.map(({ code, message, pos }) => ({
    offset: pos[0],
    message: MESSAGES[code] ?? `${message.replace(' in YAML stream', '')}.`,
    suggestion: ADVICE[code],
  }));
  if (mistakes.length > 0) return { mistakes };
  try {
    const targets = aliasTargets(document);
    const loose = [...targets.keys()].filter((alias) => !targets.get(alias));
    if (loose.length > 0) return { mistakes: loose.map(withoutAnchor) };
    const value = document.toJS({ maxAliasCount: MAX_ALIASES });
    return { value, locate: (path) => findPosition(document, targets, path) };
  } catch (error) {
    const message = messageOf(error).startsWith('Excessive alias')
      ? `An anchor is used more than ${MAX_ALIASES.toLocaleString('en-US')} times, counting uses within other aliases.`
      : `${messageOf(error).replace(/\.$/, '')}.`;
    return { mistakes: [{ message, suggestion: 'Check its anchors and aliases.' }] };
  }
}

function withoutAnchor({ range, source }: Alias): YamlMistake {
  const message = `*${source} is an alias, and no anchor above has its name.`;
  return { offset: range?.[0], message, suggestion: 'Put text that starts with * in quotes.' };
}

// `Alias.resolve` walks the whole document each time.
function aliasTargets(document: Document): Targets {
  const anchors = new Map<string, Node>();
  const targets: Targets = new Map();
  visit(document, {
    Alias: (_, alias) => void targets.set(alias, anchors.get(alias.source)),
    Value(_, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

function findPosition(document: Document, targets: Targets, path: Path): Position {
  const resolve = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);
  /** In a mapping or, failing that, in what `<<` merges into it. */
  const pairIn = (written: unknown, key: string): Pair | undefined => {
    const node = resolve(written);
    if (isSeq(node)) return node.items.map((item) => pairIn(item, key)).find(Boolean);
    if (!isMap(node)) return undefined;
    const merges = node.items.filter((pair) => isScalar(pair.key) && typeof pair.key.value === 'symbol');
    return (
      node.items.find((pair) => String(pair.key) === key) ?? merges.map(({ value }) => pairIn(value, key)).find(Boolean)
    );
  };
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = isMap(node) ? pairIn(node, String(key)) : undefined;
    const written = isSeq(node) ? node.items[Number(key)] : pair?.value;
    offset = ((pair?.key ?? written) as Node | undefined)?.range?.[0] ?? offset;
    node = resolve(written);
  }
  return { offset, typed: isScalar(node) ? node.source : undefined };
}
