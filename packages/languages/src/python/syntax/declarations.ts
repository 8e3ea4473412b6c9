import type { Node } from 'web-tree-sitter';
import type { Declaration, DeclaredParameter, NameUse } from '../../core/syntax/declarations.ts';
import { callArguments, calleeName, field, nodeName, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { DEEPEST, dynamicUses, headLines, type Imports, wordSet } from '../../core/syntax/symbol-nodes.ts';
import type { DeclarationSyntax } from '../../core/syntax/syntax.ts';
import { decoratorNames } from './names.ts';

const TRANSPARENT = /^(block|(if|try|with|expression)_statement|(else|elif|except)_clause|decorated_definition|ERROR)$/;
const EXPECTS_EXCEPTION = ['raises', 'assertRaises', 'assertRaisesRegex'];

export const declarations: DeclarationSyntax = {
  declared: (root) => within(root, undefined, 0),
  used: dynamicUses({
    members: { attribute: 'attribute' },
    calls: { call: 'function' },
    assignments: { assignment: ['left', 'right'], for_statement: ['left', 'none'], for_in_clause: ['left', 'none'] },
    binders: ['parameters', 'lambda_parameters', 'pattern_list', 'as_pattern_target'],
    literals: ['string', 'list', 'dictionary', 'set', 'tuple', 'list_comprehension'],
    importers: ['import_statement', 'import_from_statement'],
    readImport,
    namedInCall,
  }),
  isCompiled: false,
  ignoresArity: false,
  library: wordSet(`
    abs all any bool bytes chr dict dir divmod enumerate eval filter float format frozenset getattr hasattr hash help
    input int isinstance iter len list map max min next object open ord pow print range repr reversed round set slice sorted
    str sum super tuple type zip add append args clear close copy count decode discard encode endswith extend find get
    index insert isalnum isalpha isdigit islower isupper items join keys lower lstrip name pop read remove replace
    reverse rstrip sort split splitlines startswith strip title update upper value values write`),
};

function within(parent: Node | undefined, owner: string | undefined, depth: number): Declaration[] {
  if (!parent || depth > DEEPEST) return [];
  return parent.namedChildren.flatMap((node) => {
    if (node.type === 'function_definition') return fromFunction(node, owner);
    if (node.type === 'class_definition') return fromClass(node, depth);
    if (node.type === 'assignment') return fromAssignment(node, owner, 'identifier');
    return TRANSPARENT.test(node.type) ? within(node, owner, depth + 1) : [];
  });
}

function fromClass(node: Node, depth: number): Declaration[] {
  const name = nodeName(node);
  const supertypes = baseClasses(node).filter((base) => base !== 'object');
  const members = within(field(node, 'body'), name, depth + 1);
  // A decorator such as `dataclass` may write a constructor, whose parameters the source does not show.
  const isGenerated = decoratorNames(node).length > 0 && !members.some(({ kind }) => kind === 'constructor');
  return [
    { kind: 'type', name, supertypes, ...headLines(node) },
    ...(isGenerated ? [{ kind: 'constructor' as const, name, owner: name, ...headLines(node) }] : []),
    ...members,
  ];
}

function fromFunction(node: Node, owner: string | undefined): Declaration[] {
  const [name, decorators] = [nodeName(node), decoratorNames(node)];
  const head = { name, owner, type: field(node, 'return_type')?.text, ...headLines(node) };
  const all = readParameters(field(node, 'parameters'));
  if (!owner) return [{ kind: 'function', ...head, parameters: all }];
  if (decorators.some((text) => /\.(setter|deleter)$/.test(text))) return [];
  if (decorators.some((text) => text.endsWith('property'))) return [{ kind: 'attribute', ...head }];
  const parameters = decorators.includes('staticmethod') || all[0]?.rest ? all : all.slice(1);
  return [
    name === '__init__' || name === '__new__'
      ? { kind: 'constructor', ...head, name: owner, type: undefined, parameters }
      : { kind: 'function', ...head, parameters },
    ...node.descendantsOfType('assignment').flatMap((assignment) => fromAssignment(assignment, owner, 'attribute')),
  ];
}

function fromAssignment(node: Node, owner: string | undefined, targetType: string): Declaration[] {
  const left = field(node, 'left');
  const targets = left?.type.includes('pattern') ? left.namedChildren : [left];
  return targets.flatMap((target) => {
    if (target?.type !== targetType || (targetType === 'attribute' && field(target, 'object')?.text !== 'self'))
      return [];
    const name = (field(target, 'attribute') ?? target).text;
    return { kind: 'attribute', name, owner, type: field(node, 'type')?.text, ...headLines(target) };
  });
}

function readParameters(list: Node | undefined): DeclaredParameter[] {
  let keywordOnly = false;
  return withoutComments(list).flatMap((node) => {
    const target = field(node, 'name') ?? (node.type === 'typed_parameter' ? node.firstNamedChild : node) ?? node;
    if (target.type === 'keyword_separator' || target.type === 'list_splat_pattern') keywordOnly = true;
    if (target.type.endsWith('separator')) return [];
    if (target.type.endsWith('splat_pattern'))
      return { name: target.firstNamedChild?.text, rest: target.type.startsWith('list') ? 'positional' : 'keyword' };
    const fallback = field(node, 'value')?.text;
    return { name: target.text, type: field(node, 'type')?.text, fallback, optional: !!fallback, keywordOnly };
  });
}

function readImport(statement: Node, imports: Imports): NameUse[] {
  const from = field(statement, 'module_name');
  const module = from && lastPart(from);
  const names = statement.childrenForFieldName('name').map((node): NameUse => {
    const name = lastPart(field(node, 'name') ?? node);
    imports.set((field(node, 'alias') ?? node).text, module ? { module, name } : { module: name });
    return { kind: module ? 'global' : 'module', name, origin: module, line: startLine(node) };
  });
  return module ? [{ kind: 'module', name: module, line: startLine(statement) }, ...names] : names;
}

/** The type in `raises(T)`, and the attribute in `getattr(x, "a")`. */
function namedInCall(call: Node): NameUse[] {
  const name = calleeName(call);
  const [first, second] = callArguments(call);
  if (first && EXPECTS_EXCEPTION.includes(name) && ['identifier', 'attribute'].includes(first.type))
    return [{ kind: 'exception', name: lastPart(first), line: startLine(call) }];
  if (name === 'getattr' && second?.type === 'string')
    return [{ kind: 'member', name: second.namedChildren[1]?.text ?? '', line: startLine(call) }];
  return [];
}

function lastPart({ text }: Node): string {
  return text.slice(text.lastIndexOf('.') + 1);
}

/** Without their modules and type arguments. */
export function baseClasses(definition: Node): string[] {
  return withoutComments(field(definition, 'superclasses'))
    .filter(({ type }) => type !== 'keyword_argument')
    .map((base) => field(base, 'value') ?? base)
    .map((base) => (field(base, 'attribute') ?? base).text);
}
