import type { Node } from 'web-tree-sitter';
import { statements as inC } from '../../c/syntax/statements.ts';
import { callArguments, calleeName, field, nodeName } from '../../core/syntax/nodes.ts';
import { comparedSides } from '../../core/syntax/statement-nodes.ts';
import type { Assertion, Callable, StatementShape, StatementSyntax } from '../../core/syntax/syntax.ts';
import { declarations } from './declarations.ts';
import { declaredName } from './names.ts';

export const statements: StatementSyntax = {
  terminator: ';',
  varying: [...inC.varying, 'random_device', 'mt19937', 'system_clock', 'steady_clock'],
  readShape,
  readAssertion,
  api(root) {
    const all = declarations.declared?.(root) ?? [];
    const callables = all.flatMap(
      ({ kind, name, owner, parameters = [], type, visibility, isStatic }): Callable | [] => {
        if (kind !== 'function' && kind !== 'constructor') return [];
        const hasState = all.some((each) => each.kind === 'attribute' && each.owner === owner);
        return {
          name,
          owner,
          ...(owner && kind === 'function' && !isStatic && { receiver: hasState ? 'stateful' : 'stateless' }),
          parameters: parameters.map((each) => ({ name: each.name ?? '', type: each.type, isOptional: each.optional })),
          givesValue: type !== 'void',
          isPrivate: visibility === 'private',
        };
      },
    );
    const namespaces = root.descendantsOfType('namespace_definition').map(nodeName);
    return { callables, names: [...all.flatMap(({ name, owner }) => (owner ? [] : name)), ...namespaces] };
  },
};

function readShape(node: Node): StatementShape {
  if (/^(using|alias|template)_declaration$|^namespace_definition$/.test(node.type)) return { kind: 'import' };
  if (node.type !== 'declaration') return inC.readShape(node);
  const declarators = node.childrenForFieldName('declarator');
  const shape = inC.readShape(node);
  return shape.kind === 'declaration'
    ? { ...shape, declares: declarators.map((each) => declaredName(each)?.text ?? '') }
    : shape;
}

function readAssertion(statement: Node): Assertion | undefined {
  const call = statement.type === 'expression_statement' ? statement.firstNamedChild : undefined;
  const [name, [first, second]] = [calleeName(call), callArguments(call)];
  if (!first) return undefined;
  if (/^(EXPECT|ASSERT)_(STR)?EQ$/.test(name) && second) return { sides: [first.text, second.text] };
  if (/^(REQUIRE|CHECK|(EXPECT|ASSERT)_TRUE)$/.test(name))
    return { sides: comparedSides(first) ?? [first.text, 'true'] };
  if (/^(REQUIRE|CHECK|EXPECT|ASSERT)_FALSE$/.test(name)) return { sides: [first.text, 'false'] };
  const error = field(second, 'name')?.text ?? second?.text ?? '';
  return /^(REQUIRE|CHECK|EXPECT|ASSERT)_THROW(S|S_AS)?$/.test(name) ? { code: first.text, error } : undefined;
}
