import type { Node } from 'web-tree-sitter';
import type { CallShape, Declaration, NameUse } from './declarations.ts';
import { field, fieldsOfAll, nodeName, startLine, withoutComments } from './nodes.ts';

/** Types within types, or blocks within blocks, are followed this far. */
export const DEEPEST = 12;
const MAPS = ['dictionary', 'object', 'object_pattern'];

/** From the name of a declaration to the end of its parameters. */
export function headLines(node: Node): { line: number; endLine: number } {
  const name = field(node, 'name');
  const line = startLine(name ?? node);
  return { line, endLine: Math.max(line, (field(node, 'parameters')?.endPosition.row ?? 0) + 1) };
}

export function namedHead(node: Node): Pick<Declaration, 'name' | 'line' | 'endLine'> {
  return { name: nodeName(node), ...headLines(node) };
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
interface DynamicGrammar {
  /** By node type, the field with the member's name. */
  members: Record<string, string>;
  /** By node type, the field with what is called. */
  calls: Record<string, string>;
  /** By node type, the fields with the target and the value. */
  assignments: Record<string, [string, string]>;
  /** What binds names to values of unknown origin. */
  binders: string[];
  literals: string[];
  /** What may import names. `readImport` notes them in `imports`. */
  importers: string[];
  readImport(node: Node, imports: Imports): NameUse[];
  /** What a call names in its arguments, such as the exception that it expects. */
  namedInCall(call: Node): NameUse[];
}

/** By local name. A whole module has no `name`. */
export type Imports = Map<string, { module: string; name?: string }>;

export function dynamicUses(grammar: DynamicGrammar): (root: Node) => NameUse[] {
  return (root) => {
    const imports: Imports = new Map();
    const returning = root.descendantsOfType(['return_statement', 'arrow_function']);
    return [
      ...root.descendantsOfType(grammar.importers).flatMap((node) => grammar.readImport(node, imports)),
      ...callsAndMembers(root, grammar, imports),
      ...root.descendantsOfType(Object.keys(grammar.calls)).flatMap(grammar.namedInCall),
      ...root.descendantsOfType(MAPS).flatMap((map) => keyUses(map, 'key')),
      ...fieldsOfAll(root, 'subscript', 'subscript').flatMap((index) => keyUse(index, 'key')),
      ...returning.flatMap((node) => keyUses(field(node, 'body') ?? node.firstNamedChild, 'result-key')),
    ];
  };
}

/** In the order of the text, in which a variable has the origin that it was last given. */
function callsAndMembers(root: Node, grammar: DynamicGrammar, imports: Imports): NameUse[] {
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
    const { name = callee.text, module } = imports.get(callee.text) ?? {};
    return { kind: 'global', name, origin: module, call, line: startLine(node) };
  });
}

/** A long chain of calls is not a variable, and its text would be copied once for each link. */
function variableKey(node: Node): string {
  return node.endIndex - node.startIndex > 80 ? `@${node.id}` : node.text;
}

/** The keys that read as names, if `value` is a map that is written out. */
function keyUses(value: Node | null, kind: 'key' | 'result-key'): NameUse[] {
  const literal = value?.type === 'parenthesized_expression' ? value.firstNamedChild : value;
  const entries = literal && MAPS.includes(literal.type) ? literal.namedChildren : [];
  return entries.flatMap((entry) => keyUse(field(entry, 'key') ?? entry, kind));
}

function keyUse(node: Node | undefined, kind: 'key' | 'result-key'): NameUse[] {
  const name =
    node?.type === 'string' ? node.text.slice(1, -1) : node?.type.includes('property_identifier') ? node.text : '';
  return node && /^[a-z_]\w+$/i.test(name) ? [{ kind, name, line: startLine(node) }] : [];
}
