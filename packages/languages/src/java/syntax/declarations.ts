import type { Node } from 'web-tree-sitter';
import type { Declaration, DeclaredParameter, Visibility } from '../../core/syntax/declarations.ts';
import { field, nodeName, withoutComments } from '../../core/syntax/nodes.ts';
import { DEEPEST, headLines, wordSet } from '../../core/syntax/symbol-nodes.ts';
import type { DeclarationSyntax } from '../../core/syntax/syntax.ts';
import { modifierNames, TYPES } from './functions.ts';
import { simpleName, used } from './uses.ts';

const VISIBILITIES: Visibility[] = ['public', 'protected', 'private'];

export const declarations: DeclarationSyntax = {
  declared: (root) => within(root, undefined, 0),
  used,
  isCompiled: true,
  ignoresArity: false,
  library: wordSet(`
    accept add addAll append apply call charAt clear clone close compare compareTo contains containsKey equals filter
    forEach format get getCause getClass getKey getMessage getSimpleName getValue hashCode hasNext indexOf isEmpty
    isPresent iterator keySet length main map max min name next of ordinal print printf println put remove run set size
    sort split stream substring test toArray toList toLowerCase toString toUpperCase trim valueOf values`),
};

function within(body: Node | undefined, owner: Node | undefined, depth: number): Declaration[] {
  if (!body || depth > DEEPEST) return [];
  return body.namedChildren.flatMap((node): Declaration | Declaration[] => {
    if (TYPES.includes(node.type)) return fromType(node, owner, depth);
    if (node.type === 'enum_body_declarations' || node.type === 'ERROR') return within(node, owner, depth + 1);
    const common = {
      name: nodeName(node),
      owner: owner && nodeName(owner),
      ...readAccess(node, owner),
      ...headLines(node),
    };
    switch (node.type) {
      case 'method_declaration':
        return { kind: 'function', ...common, type: readType(node), parameters: readParameters(node) };
      case 'constructor_declaration':
        return { kind: 'constructor', ...common, parameters: readParameters(node) };
      case 'enum_constant':
        return { kind: 'attribute', ...common, type: common.owner, visibility: 'public', isStatic: true };
      case 'field_declaration':
      case 'constant_declaration':
        return node.childrenForFieldName('declarator').map((variable) => ({
          kind: 'attribute',
          ...common,
          name: nodeName(variable),
          type: readType(node, variable),
          ...headLines(variable),
        }));
      default:
        return [];
    }
  });
}

function fromType(node: Node, outer: Node | undefined, depth: number): Declaration[] {
  const [name, head] = [nodeName(node), headLines(node)];
  const { visibility } = readAccess(node, outer);
  const supertypes = node.namedChildren
    .filter(({ type }) => ['superclass', 'super_interfaces', 'extends_interfaces'].includes(type))
    .flatMap(({ namedChildren }) =>
      namedChildren.flatMap((type) => (type.type === 'type_list' ? type.namedChildren : type)),
    )
    .map(simpleName);
  const members = within(field(node, 'body'), node, depth + 1);
  const components = node.type === 'record_declaration' ? (readParameters(node) ?? []) : undefined;
  const implied: Declaration[] = (components ?? []).flatMap(({ name: component = '', type }) => [
    { kind: 'attribute', name: component, owner: name, type, ...head },
    { kind: 'function', name: component, owner: name, type, parameters: [], visibility: 'public', ...head },
  ]);
  if (components || !members.some(({ kind, owner }) => kind === 'constructor' && owner === name))
    implied.push({ kind: 'constructor', name, owner: name, parameters: components ?? [], isImplied: true, ...head });
  return [{ kind: 'type', name, visibility, supertypes, ...head }, ...members, ...implied];
}

function readAccess(node: Node, owner: Node | undefined): Pick<Declaration, 'visibility' | 'isStatic'> {
  const modifiers = modifierNames(node);
  const written = VISIBILITIES.find((word) => modifiers.includes(word));
  const isStatic = modifiers.includes('static') || node.type === 'constant_declaration';
  if (owner?.type === 'interface_declaration') return { visibility: written ?? 'public', isStatic };
  if (owner?.type === 'enum_declaration' && node.type === 'constructor_declaration') return {};
  return { visibility: written ?? 'package', isStatic };
}

function readType(node: Node, variable = node): string {
  return `${field(node, 'type')?.text ?? ''}${field(variable, 'dimensions')?.text ?? ''}`;
}

function readParameters(node: Node): DeclaredParameter[] | undefined {
  const list = field(node, 'parameters');
  const parameters = withoutComments(list);
  // A comment in place of the parameters leaves them to the student.
  if (!list || list.hasError || (parameters.length === 0 && list.namedChildCount > 0)) return undefined;
  return parameters.map((parameter) => {
    if (parameter.type !== 'spread_parameter') return { name: nodeName(parameter), type: readType(parameter) };
    const [type, variable] = parameter.namedChildren.filter((child) => child.type !== 'modifiers');
    return { name: variable && nodeName(variable), type: `${type?.text}[]`, rest: 'positional' };
  });
}
