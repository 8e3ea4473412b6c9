import type { Node } from 'web-tree-sitter';
import type { CallShape, NameUse } from './declarations.ts';
import { field, startLine, withoutComments } from './nodes.ts';

/** Types within types, or blocks within blocks, are followed this far. */
export const DEEPEST = 12;

/** From the name of a declaration to the end of its parameters. */
export function headLines(node: Node): { line: number; endLine: number } {
  const name = field(node, 'name');
  const line = startLine(name ?? node);
  return { line, endLine: Math.max(line, (field(node, 'parameters')?.endPosition.row ?? 0) + 1) };
}

/** Reads the calls of one tree. Asking each node for its parent would take quadratic time in a long chain. */
export function callReader(root: Node): (call: Node) => CallShape {
  const statements = new Set(root.descendantsOfType('expression_statement').map((node) => node.firstNamedChild?.id));
  return (call) => {
    const list = field(call, 'arguments');
    // A generator or a template in place of the parentheses is one argument.
    const values = list && !list.type.startsWith('argument') ? [list] : withoutComments(list);
    const keywords = values.filter(({ type }) => type === 'keyword_argument');
    const spreads = values.filter(({ type }) => ['list_splat', 'dictionary_splat', 'spread_element'].includes(type));
    return {
      positional: values.length - keywords.length - spreads.length,
      keywords: keywords.map((keyword) => field(keyword, 'name')?.text ?? ''),
      spread: spreads.length > 0,
      discardsResult: statements.has(call.id),
    };
  };
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The origin of a value that is written out, such as a string or a list. No program declares it. */
export const LITERAL = '<literal>';

/** How a language without declared types writes what `dynamicUses` follows. */
export interface DynamicGrammar {
  /** By node type, the field with the member's name. */
  members: Record<string, string>;
  /** By node type, the field with what is called. */
  calls: Record<string, string>;
  /** By node type, the fields with the target and the value. */
  assignments: Record<string, [string, string]>;
  /** What binds names to values of unknown origin. */
  binders: string[];
  literals: string[];
}

/** By local name. A whole module has no `name`. */
export type Imports = Map<string, { module: string; name?: string }>;

/** Calls and members in the order of the text, in which a variable has the origin that it was last given. */
export function dynamicUses(root: Node, grammar: DynamicGrammar, imports: Imports): NameUse[] {
  const { members, calls, assignments, binders, literals } = grammar;
  const variables = new Map<string, string | undefined>();
  const callShape = callReader(root);
  const callsByCallee = new Map<number, CallShape>();
  const findOrigin = (node: Node | undefined, depth = 0): string | undefined => {
    if (!node || depth > DEEPEST) return undefined;
    if (literals.includes(node.type)) return LITERAL;
    if (node.type in calls) return findOrigin(field(node, calls[node.type] ?? ''), depth + 1);
    if (/^(await|parenthesized)/.test(node.type)) return findOrigin(node.namedChildren[0], depth + 1);
    if (node.type !== 'identifier' && !(node.type in members)) return undefined;
    const key = variableKey(node);
    if (variables.has(key)) return variables.get(key);
    const imported = imports.get(key);
    return imported?.name ?? imported?.module ?? (field(node, members[node.type] ?? 'name') ?? node).text;
  };
  const types = [...Object.keys({ ...members, ...calls, ...assignments }), ...binders];
  return root.descendantsOfType(types).flatMap((node): NameUse | [] => {
    const [target, value] = assignments[node.type]?.map((name) => field(node, name)) ?? [];
    if (target && !imports.has(variableKey(target))) variables.set(variableKey(target), findOrigin(value));
    if (binders.includes(node.type))
      for (const { text } of node.descendantsOfType('identifier'))
        if (text !== 'self' && !imports.has(text)) variables.set(text, undefined);
    if (node.type in members) {
      const name = field(node, members[node.type] ?? '');
      const object = field(node, 'object');
      const origin = findOrigin(object);
      const isOnType = object?.type === 'identifier' && object.text === origin;
      return name
        ? { kind: 'member', name: name.text, origin, isOnType, call: callsByCallee.get(node.id), line: startLine(name) }
        : [];
    }
    const callee = node.type in calls ? field(node, calls[node.type] ?? '') : undefined;
    if (!callee) return [];
    const call = callShape(node);
    callsByCallee.set(callee.id, call);
    if (callee.type !== 'identifier' || (variables.has(callee.text) && !imports.has(callee.text))) return [];
    const imported = imports.get(callee.text);
    return {
      kind: 'global',
      name: imported?.name ?? callee.text,
      origin: imported?.module,
      call,
      line: startLine(node),
    };
  });
}

/** A long chain of calls is no variable, and its text would be copied once for each link. */
function variableKey(node: Node): string {
  return node.endIndex - node.startIndex > 80 ? `@${node.id}` : node.text;
}

/** The keys that read as names, of the literals among `values`. */
export function keyUses(values: (Node | null | undefined)[], kind: 'key' | 'result-key'): NameUse[] {
  const literals = values.flatMap(
    (node) => (node?.type === 'parenthesized_expression' ? node.firstNamedChild : node) ?? [],
  );
  return literals
    .filter(({ type }) => ['dictionary', 'object', 'object_pattern'].includes(type))
    .flatMap(({ namedChildren }) => namedChildren.flatMap((entry) => keyUse(field(entry, 'key') ?? entry, kind)));
}

export function keyUse(node: Node | undefined, kind: 'key' | 'result-key'): NameUse[] {
  const name =
    node?.type === 'string' ? node.text.slice(1, -1) : node?.type.includes('property_identifier') ? node.text : '';
  return node && /^[a-z_]\w+$/i.test(name) ? [{ kind, name, line: startLine(node) }] : [];
}
