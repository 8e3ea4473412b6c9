import type { Node } from 'web-tree-sitter';
import { calleeName, field } from './nodes.ts';
import { withSyntax } from './queries.ts';
import { comparedSides, readAssertion } from './statement-nodes.ts';
import type { Api, CodeStatement, StatementSyntax } from './syntax.ts';

/** The statements of a piece of code; undefined when it is not in the language of files with this extension. */
export async function parseStatements(extension: string, code: string): Promise<CodeStatement[] | undefined> {
  const terminator = await withSyntax(`snippet${extension}`, '', ({ statements }) => statements?.terminator);
  return withSyntax(`snippet${extension}`, `${code}${terminator}\n`, ({ statements }, root) =>
    // Python takes `f(...)` for code.
    !statements ||
    root.hasError ||
    root.descendantsOfType('ellipsis').some(({ parent }) => parent?.parent?.type !== 'block')
      ? undefined
      : root.namedChildren
          .filter(({ type, text }) => !type.endsWith('comment') && text !== ';')
          .map((node) => describe(node, statements)),
  );
}

export function readApi(path: string, text: string): Promise<Api | undefined> {
  return withSyntax(
    path,
    text,
    ({ statements }, root) =>
      statements && {
        ...statements.api(root),
        varies: [...findIdentifiers(root), ...root.descendantsOfType('new_expression')].some(({ text }) =>
          statements.varying.includes(text),
        ),
      },
  );
}

function describe(node: Node, syntax: StatementSyntax): CodeStatement {
  const { value, body, declares = [], ...shape } = syntax.readShape(node);
  const expression = shape.kind === 'expression' ? (node.firstNamedChild ?? undefined) : undefined;
  const identifiers = findIdentifiers(node);
  const part = (inner: Node | undefined): CodeStatement['value'] =>
    inner && { text: inner.text, row: inner.startPosition.row };
  return {
    ...shape,
    code: expression && node.namedChildCount === 1 ? expression.text : node.text,
    declares,
    value: part(value),
    body: body && { text: blockContent(body), row: body.startPosition.row },
    names: identifiers.map(({ text }) => text),
    variables: identifiers.filter((each) => !isMember(each)).map(({ text }) => text),
    callee: calleeName(expression ?? value) || undefined,
    assertion: syntax.readAssertion?.(node) ?? readAssertion(node),
    comparison: comparedSides(expression),
  };
}

function blockContent(block: Node): string {
  return block.firstChild?.type === '{' ? block.text.slice(1, -1) : ' '.repeat(block.startPosition.column) + block.text;
}

function findIdentifiers(node: Node): Node[] {
  const kinds = ['', 'type_', 'field_', 'property_', 'shorthand_property_'];
  return node.descendantsOfType(kinds.map((kind) => `${kind}identifier`));
}

/** It names a field, a method or an argument, and no variable. */
function isMember({ type, id, parent }: Node): boolean {
  if (type === 'field_identifier' || type === 'property_identifier') return true;
  const isQualified = parent?.type === 'keyword_argument' || field(parent, 'object');
  return !!isQualified && ['name', 'field', 'attribute'].some((name) => field(parent, name)?.id === id);
}
