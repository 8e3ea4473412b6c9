import { parse } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Declaration, DeclaredParameter, NameUse } from '../../core/syntax/declarations.ts';
import { field, nodeName, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { callReader, DEEPEST, headLines, namedHead, wordSet } from '../../core/syntax/symbol-nodes.ts';
import type { DeclarationSyntax } from '../../core/syntax/syntax.ts';
import { storageClass } from './names.ts';

const TRANSPARENT = /^(preproc_(if|ifdef|else|elif)|linkage_specification|declaration_list|ERROR)$/;

export const declarations: DeclarationSyntax = {
  declared: (root) => within(root, 0),
  used,
  isCompiled: true,
  ignoresArity: false,
  library: wordSet(`
    abs assert atoi calloc exit fclose fgets fopen fprintf free getchar isalnum isalpha isdigit isspace main malloc
    memcmp memcpy memmove memset pow printf putchar puts qsort rand realloc scanf sizeof snprintf sprintf sqrt strcat
    strchr strcmp strcpy strdup strlen strncmp strncpy strstr strtok strtol tolower toupper`),
};

function within(parent: Node, depth: number): Declaration[] {
  if (depth > DEEPEST) return [];
  return parent.namedChildren.flatMap((node): Declaration[] => {
    if (TRANSPARENT.test(node.type)) return within(node, depth + 1);
    if (node.type === 'preproc_def' || node.type === 'preproc_function_def')
      return field(node, 'value') ? [{ kind: 'attribute', ...namedHead(node) }] : [];
    if (node.type.endsWith('_specifier')) return fromSpecifier(node, nodeName(node));
    if (!['declaration', 'function_definition', 'type_definition'].includes(node.type)) return [];
    const own = node.childrenForFieldName('declarator').map((declarator) => fromDeclarator(node, declarator));
    const specifier = field(node, 'type');
    const alias = node.type === 'type_definition' ? own[0]?.name : undefined;
    return [...own, ...(specifier ? fromSpecifier(specifier, alias ?? nodeName(specifier)) : [])];
  });
}

function fromDeclarator(node: Node, declarator: Node): Declaration {
  const { name, type, list } = unwrap(node, declarator);
  const line = startLine(declarator);
  if (node.type === 'type_definition') return { kind: 'type', name, type: type ?? name, line, endLine: line };
  const visibility = storageClass(node) === 'static' ? 'private' : 'public';
  if (!list) return { kind: 'attribute', name, type, visibility, line, endLine: line };
  const [isPrototype, endLine] = [node.type === 'declaration', list.endPosition.row + 1];
  return { kind: 'function', name, type, parameters: readParameters(list), visibility, isPrototype, line, endLine };
}

/** A struct, union or enum with its members. */
function fromSpecifier(node: Node, owner: string): Declaration[] {
  const body = field(node, 'body');
  if (!body) return [];
  const members = body.namedChildren.flatMap((member): Declaration[] => {
    if (member.type === 'enumerator') return [{ kind: 'attribute', ...namedHead(member) }];
    return member.childrenForFieldName('declarator').map((declarator) => {
      const { name, type } = unwrap(member, declarator);
      return { kind: 'attribute', name, owner, type, ...headLines(declarator) };
    });
  });
  const tag = nodeName(node);
  return [{ kind: 'type', name: tag, supertypes: tag === owner ? [] : [owner], ...headLines(node) }, ...members];
}

/** An array counts as a pointer. The type of a pointer to a function is left unsaid. */
function unwrap(node: Node, declarator: Node | undefined): { name: string; type?: string; list?: Node } {
  const specifier = field(node, 'type');
  let type = field(specifier, 'body') ? nodeName(specifier as Node) || undefined : specifier?.text;
  let list: Node | undefined;
  let inner = declarator;
  while (inner && !inner.type.endsWith('identifier') && inner.type !== 'primitive_type') {
    if (/(pointer|array)_declarator$/.test(inner.type))
      [type, list] = [list ? undefined : type && `${type}*`, undefined];
    if (inner.type.endsWith('function_declarator')) list = field(inner, 'parameters');
    inner = inner.type.endsWith('parenthesized_declarator') ? inner.namedChildren[0] : field(inner, 'declarator');
  }
  return { name: inner?.text ?? '', type, list };
}

/** Empty parentheses say nothing in C. */
function readParameters(list: Node): DeclaredParameter[] | undefined {
  const parameters = withoutComments(list);
  if (parameters.length === 0 || list.hasError) return undefined;
  return parameters
    .filter(({ text }) => text !== 'void')
    .map((node) => {
      if (node.type === 'variadic_parameter') return { rest: 'positional' };
      const { name, type } = unwrap(node, field(node, 'declarator'));
      return { name: name || undefined, type };
    });
}

function used(root: Node): NameUse[] {
  const callShape = callReader(root);
  const locals = new Set(
    root
      .descendantsOfType(['declaration', 'parameter_declaration'])
      .flatMap((node) => node.childrenForFieldName('declarator').map((declarator) => unwrap(node, declarator)))
      .flatMap(({ name, list }) => (list ? [] : name)),
  );
  const members = root
    .descendantsOfType('field_declaration')
    .flatMap((node) => node.descendantsOfType('field_identifier'));
  const fields = new Set(members.map(({ text }) => text));
  const calls = new Map(
    root.descendantsOfType('call_expression').map((node) => [field(node, 'function')?.id, callShape(node)]),
  );
  return root
    .descendantsOfType(['identifier', 'type_identifier', 'field_identifier', 'preproc_include'])
    .flatMap((node): NameUse | [] => {
      const line = startLine(node);
      if (node.type === 'field_identifier')
        return fields.has(node.text) ? [] : { kind: 'member', name: node.text, line };
      if (node.type !== 'preproc_include')
        return locals.has(node.text) ? [] : { kind: 'global', name: node.text, call: calls.get(node.id), line };
      return { kind: 'module', name: parse(field(node, 'path')?.firstNamedChild?.text ?? '').name, line };
    });
}
