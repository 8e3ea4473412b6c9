import type { Node } from 'web-tree-sitter';
import { CALLS } from './construct-finders.ts';
import { otherLiteral, replace } from './edits.ts';
import { field, unwrap, walk, withoutComments } from './nodes.ts';
import { withSyntax } from './queries.ts';
import { slipsAt, wrongVariables } from './slips.ts';
import type { Edit, FunctionDefinition, MutationSyntax, Slip, SlipKind } from './syntax.ts';

export type MutantKind = 'boundary' | 'condition' | 'operator' | 'constant' | 'statement' | 'call' | 'return';

/** One small fault, put into a program on purpose. */
interface Mutant extends Edit {
  kind: MutantKind;
  line: number;
}

interface Mutations {
  mutants: Mutant[];
  /** For each function, by where it starts: the ways to make it do nothing, or return a constant. */
  guts: Map<number, Edit[]>;
  /** If not, a mutant that fails to load has run, and failed. */
  isCompiled: boolean;
}

const CONDITIONS = /^((if|while|do|for)_statement|elif_clause|(ternary|conditional)_expression)$/;
const EXEMPT = /^(import_\w+|preproc_include|decorator|annotation|assert_statement)$/;
const REMOVABLE = /^(expression|assignment|inc|dec|break|continue|throw|raise|delete)_statement$/;
const PREFIXES = ['unary_expression', 'unary_operator', 'not_operator'];
const OPERATIONS =
  /^(binary|boolean|comparison|update|assignment|augmented_assignment)_(expression|operator)$|^(augmented_assignment|(assignment|inc|dec)_statement|compound_assignment_expr|range_expression)$/;
const BOUNDARIES: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const SWAPS: Record<string, string> = {
  ...{ '+': '-', '-': '+', '*': '/', '/': '*', '%': '/', '+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=' },
  ...{ '==': '!=', '!=': '==', '&&': '||', '||': '&&', '++': '--', '--': '++' },
  ...{ '&': '|', '|': '&', '^': '&', '<<': '>>', '>>': '<<' },
};

/** Further mutants, many more than could each be tested. */
export function findSlips(
  path: string,
  text: string,
): Promise<(Edit & { kind: SlipKind; line: number })[] | undefined> {
  return withSyntax(path, text, (language, root) => {
    const { mutation: syntax, functions } = language;
    const slips: Slip[] = [
      ...mutableNodes(syntax, root).flatMap((node) => slipsAt(node, conditionOf(syntax, node), language)),
      ...functions(root).flatMap((definition) => wrongVariables(definition, language)),
    ];
    const lineStarts = [...text.matchAll(/\n/g)].map(({ index }) => index);
    return slips.map(([kind, edit]) => ({
      kind,
      ...edit,
      line: lineStarts.findLastIndex((at) => at < edit.start) + 2,
    }));
  });
}

/** Makes the function that starts there return this code, and do nothing else. */
export function returnInstead(path: string, text: string, start: number, code: string): Promise<Edit | undefined> {
  return withSyntax(path, text, ({ mutation, functions }, root) => {
    const definition = functions(root).find(({ node }) => node.startIndex === start);
    return definition && mutation.slips.returning(definition, code);
  });
}

export function findMutations(path: string, text: string): Promise<Mutations | undefined> {
  return withSyntax(path, text, ({ mutation: syntax, functions, declarations: { isCompiled } }, root) => {
    const definitions = functions(root);
    const conditions = new Set<number>();
    const mutants: Mutant[] = [];
    const joinsText = textJoiner(root);
    const { otherConstant = otherLiteral, emptyStatement = ';' } = syntax;
    for (const node of mutableNodes(syntax, root)) {
      const add = (kind: MutantKind, target: Node, to: string | undefined): void => {
        if (to !== undefined && to !== target.text)
          mutants.push({ kind, line: target.startPosition.row + 1, ...replace(target, to) });
      };
      const inner = conditionOf(syntax, node);
      if (inner) {
        conditions.add(inner.id);
        add('condition', inner, `${syntax.not ?? '!'}(${inner.text})`);
      }
      for (const [kind, operator, to] of operatorChanges(syntax, node, conditions.has(node.id), joinsText))
        add(kind, operator, to);
      add('constant', node, otherConstant(node));
      if (REMOVABLE.test(node.type) && !syntax.isNeeded(node)) add('statement', node, emptyStatement);
      if (CALLS.includes(node.type)) add('call', node, syntax.otherCall(node));
      const value = node.type === 'return_statement' ? withoutComments(node)[0] : undefined;
      // A constant has its own mutant, and the only result of a function is what gutting it changes.
      if (value && otherConstant(value) === undefined && !isLastOf(node, definitions))
        add('return', value, syntax.otherResult(value));
    }
    const guts = new Map(definitions.map((each) => [each.node.startIndex, syntax.guts(each)]));
    return { mutants, guts, isCompiled };
  });
}

function mutableNodes(syntax: MutationSyntax, root: Node): Node[] {
  const isExempt = (node: Node): boolean => EXEMPT.test(node.type) || syntax.isExempt(node);
  return [...walk(root, (node) => !isExempt(node)).filter((node) => node.isNamed && !isExempt(node))];
}

function conditionOf(syntax: MutationSyntax, node: Node): Node | undefined {
  const condition = syntax.condition?.(node) ?? (CONDITIONS.test(node.type) && field(node, 'condition'));
  return condition && condition.type !== 'empty_statement' ? unwrap(condition) : undefined;
}

function operatorChanges(
  syntax: MutationSyntax,
  node: Node,
  isCondition: boolean,
  joinsText: (operation: Node) => boolean,
): [MutantKind, Node, string][] {
  const [first] = node.children;
  if (PREFIXES.includes(node.type))
    return first && ['-', '!', 'not'].includes(first.type) && !isCondition ? [['operator', first, '']] : [];
  if (!OPERATIONS.test(node.type)) return [];
  return node.children.flatMap((operator): [MutantKind, Node, string][] => {
    if (operator.isNamed) return [];
    const boundary = BOUNDARIES[operator.type];
    if (boundary) return picksAnOperand(node) ? [] : [['boundary', operator, boundary]];
    const swap = syntax.swaps?.[operator.type] ?? SWAPS[operator.type];
    const repeatsNegation = isCondition && /^([=!]==?|in|not in|is|is not)$/.test(operator.type);
    if (!swap || repeatsNegation || (/^[+%*]=?$/.test(operator.type) && joinsText(node))) return [];
    // `a+-b` must not become `a--b`.
    const touches = operator.nextSibling?.startIndex === operator.endIndex && /^\W/.test(operator.nextSibling.text);
    return [['operator', operator, touches ? `${swap} ` : swap]];
  });
}

/** Arithmetic on text does not build, or fails at once, so it tells nothing about the tests. */
function textJoiner(root: Node): (operation: Node) => boolean {
  const isBinary = ({ type }: Node): boolean => type.startsWith('binary_');
  const texts = new Set<number>();
  const isText = ({ type, id }: Node): boolean => type.includes('string') || texts.has(id);
  // From the inside out, so that a long sum is read once, and not once for each operator.
  for (const node of [...walk(root).filter(isBinary)].reverse()) if (node.children.some(isText)) texts.add(node.id);
  return (operation) => walk(operation, (node) => node.type === operation.type && !isBinary(node)).some(isText);
}

/** In `if (a > b) b = a` and `a > b ? a : b`, the boundary makes no difference. */
function picksAnOperand(comparison: Node): boolean {
  const texts = (nodes: Node[] = []): string => `${nodes.map(({ text }) => text).sort()}`;
  const operands = texts(comparison.namedChildren);
  const owner = /^(parenthesized_expression|condition_clause)$/.test(comparison.parent?.type ?? '')
    ? comparison.parent?.parent
    : comparison.parent;
  const branches = owner?.namedChildren.filter((child) => unwrap(child).id !== comparison.id) ?? [];
  if (/^(ternary|conditional)_expression$/.test(owner?.type ?? '')) return texts(branches) === operands;
  let only = field(owner, 'alternative') ? undefined : field(owner, 'consequence');
  while (only?.namedChildCount === 1) only = only.namedChildren[0];
  return /^assignment/.test(only?.type ?? '') && texts(only?.namedChildren) === operands;
}

function isLastOf(statement: Node, definitions: readonly FunctionDefinition[]): boolean {
  const body = definitions.find((each) => each.body.id === statement.parent?.id)?.body;
  return body?.descendantsOfType('return_statement').length === 1;
}
