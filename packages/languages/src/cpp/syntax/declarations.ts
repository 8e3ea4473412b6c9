import { parse } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { declarations as inC } from '../../c/syntax/declarations.ts';
import { storageClass } from '../../c/syntax/names.ts';
import type { Declaration, DeclaredParameter, NameUse, Visibility } from '../../core/syntax/declarations.ts';
import { calleeName, callReceiver, field, nodeName, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { callReader, DEEPEST, headLines, namedHead, wordSet } from '../../core/syntax/symbol-nodes.ts';
import type { DeclarationSyntax } from '../../core/syntax/syntax.ts';
import { CLASSES, declarators, declaredName, splitName, typeOf } from './names.ts';

const TRANSPARENT =
  /^(preproc_(if|ifdef|else|elif)|linkage_specification|declaration_list|namespace_definition|template_declaration|ERROR)$/;
const DECLARATIONS = ['declaration', 'field_declaration', 'function_definition', 'type_definition'];

/** The class around a declaration, and the access that holds there. */
interface Place {
  owner?: string;
  visibility: Visibility;
  depth: number;
}

export const declarations: DeclarationSyntax = {
  declared: (root) => within(root, { visibility: 'public', depth: 0 }),
  used,
  isCompiled: true,
  ignoresArity: false,
  statementExtension: '.cpp',
  library: inC.library.union(
    wordSet(`
      accumulate append at back begin c_str cbegin cend clear contains count data emplace emplace_back empty end erase
      find first front get getline has_value insert length make_pair make_shared make_unique max min move pop pop_back
      push push_back reserve reset resize reverse second size sort stod stoi str substr swap to_string top value what`),
  ),
};

function within(parent: Node, place: Place): Declaration[] {
  if (place.depth > DEEPEST) return [];
  const inner = { ...place, depth: place.depth + 1 };
  return parent.namedChildren.flatMap((node): Declaration[] => {
    if (node.type === 'access_specifier') inner.visibility = node.text as Visibility;
    if (TRANSPARENT.test(node.type)) return within(node, inner);
    if (node.type === 'preproc_def' && field(node, 'value')) return [{ kind: 'attribute', ...namedHead(node) }];
    if (node.type === 'alias_declaration') return [{ kind: 'type', type: typeOf(node), ...namedHead(node) }];
    if (!DECLARATIONS.includes(node.type)) return fromSpecifier(node, inner);
    const own = node
      .childrenForFieldName('declarator')
      .flatMap((declarator) => fromDeclarator(node, declarator, inner));
    return [...own, ...fromSpecifier(field(node, 'type'), inner)];
  });
}

function fromDeclarator(node: Node, declarator: Node, { owner, visibility }: Place): Declaration | [] {
  const declared = declaredName(declarator);
  // A qualified name was declared before. Nothing calls an operator or a destructor by name.
  if (!declared || !/^(field_|type_)?identifier$/.test(declared.type)) return [];
  const [name, line, type] = [declared.text, startLine(declarator), typeOf(node, declarator)];
  if (node.type === 'type_definition') return { kind: 'type', name, type: type ?? name, line, endLine: line };
  const isStatic = storageClass(node) === 'static';
  const member = owner ? { owner, visibility, isStatic } : {};
  const list = field(declarators(declarator).at(-2), 'parameters');
  if (!list) return { kind: 'attribute', name, type, ...member, line, endLine: line };
  const signature = { name, parameters: readParameters(list), ...member, line, endLine: list.endPosition.row + 1 };
  // Without a type it is a constructor, or a macro such as TEST.
  if (!field(node, 'type')) return name === owner ? { kind: 'constructor', ...signature, isStatic: undefined } : [];
  return { kind: 'function', type, ...signature, isPrototype: !owner && node.type === 'declaration' };
}

/** A class or an enum, with its members. */
function fromSpecifier(node: Node | undefined, { depth }: Place): Declaration[] {
  const body = field(node, 'body');
  if (!node || !body || ![...CLASSES, 'enum_specifier'].includes(node.type)) return [];
  const bases = node.namedChildren.find(({ type }) => type === 'base_class_clause')?.namedChildren ?? [];
  const supertypes = bases.filter(({ type }) => type !== 'access_specifier').map((base) => splitName(base).name);
  const visibility = node.type === 'class_specifier' ? 'private' : 'public';
  const members =
    node.type === 'enum_specifier'
      ? body.descendantsOfType('enumerator').map((each): Declaration => ({ kind: 'attribute', ...namedHead(each) }))
      : within(body, { owner: nodeName(node), visibility, depth });
  return [{ kind: 'type', name: nodeName(node), supertypes, ...headLines(node) }, ...members];
}

function readParameters(list: Node): DeclaredParameter[] | undefined {
  if (list.hasError) return undefined;
  return withoutComments(list)
    .filter(({ text }) => text !== 'void')
    .map((node) => {
      if (node.type.startsWith('variadic')) return { rest: 'positional' };
      const optional = node.type === 'optional_parameter_declaration' || undefined;
      return { name: declaredName(field(node, 'declarator'))?.text, type: typeOf(node), optional };
    });
}

function used(root: Node): NameUse[] {
  const callShape = callReader(root);
  const variables = new Map(
    root
      .descendantsOfType(['declaration', 'parameter_declaration'])
      .flatMap((node) =>
        node.childrenForFieldName('declarator').map((each) => [declaredName(each)?.text, typeOf(node, each)]),
      ),
  );
  return root
    .descendantsOfType(['call_expression', 'type_identifier', 'preproc_include'])
    .flatMap((node): NameUse | [] => {
      const line = startLine(node);
      if (node.type === 'preproc_include')
        return { kind: 'module', name: parse(field(node, 'path')?.firstNamedChild?.text ?? '').name, line };
      if (node.type === 'type_identifier')
        return /^std::/.test(node.parent?.text ?? '') ? [] : { kind: 'global', name: node.text, line };
      const [callee, name, call] = [field(node, 'function'), calleeName(node), callShape(node)];
      if (callee?.type === 'field_expression')
        return {
          kind: 'member',
          name,
          origin: variables.get(callReceiver(node)?.text)?.replace(/[<*].*/s, ''),
          call,
          line,
        };
      const isNamed = callee && /^(identifier|qualified_identifier|template_function)$/.test(callee.type);
      return isNamed && !callee.text.startsWith('std::')
        ? { kind: 'global', name: splitName(callee).name, call, line }
        : [];
    });
}
