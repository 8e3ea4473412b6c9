import type { Node } from 'web-tree-sitter';
import { CALLS } from './construct-finders.ts';
import { nodeSpan, replace } from './edits.ts';
import {
  ancestors,
  callArguments,
  calleeName,
  callReceiver,
  field,
  nodeName,
  unwrap,
  walk,
  withoutComments,
} from './nodes.ts';
import { withSyntax } from './queries.ts';
import type { Edit, FunctionDefinition, LanguageSyntax, Span } from './syntax.ts';

const STRINGS = ['string', 'string_literal', 'template_string'];
const JOINS = /^(?:binary_\w+|parenthesized_expression|concatenated_string)$/;
const FUNCTIONS = /^(?:function_\w+|arrow_function|lambda\w*|method_(?:definition|declaration))$/;
const PRINTING = /^(?:print(?:ln|f)?|puts|log)$/;
const FORMATTING = /^format(?:ted)?$/;

/** An expression that makes a text. */
export interface Message extends Span {
  /** Its literal parts, without their quotes. */
  parts: (Span & { text: string })[];
}

/** What a program chooses of its own behaviour, unless its statement prescribes it. */
export interface Choices {
  errorMessages: Message[];
  /** The texts that it prints or returns. */
  outputs: Message[];
  /** Each error that it raises, with the edit that makes it a plain one. */
  errorTypes: (Edit & { name: string })[];
  /** Each value that it returns, with the edit that reverses it. */
  results: (Edit & { functionName: string; isSorted: boolean })[];
}

export function findChoices(path: string, text: string): Promise<Choices | undefined> {
  return withSyntax(path, text, (language, root) => {
    const { alternatives } = language;
    const thrown = root.descendantsOfType(['raise_statement', 'throw_statement']).flatMap(operandOf);
    const calls = root.descendantsOfType([...CALLS, 'explicit_constructor_invocation']);
    const printed = calls.filter((call) => PRINTING.test(calleeName(call))).flatMap(callArguments);
    return {
      errorMessages: [...thrown, ...calls.filter(setsErrorMessage)].flatMap(callArguments).flatMap(toMessage),
      outputs: [...printed, ...root.descendantsOfType('return_statement').flatMap(operandOf)].flatMap(toMessage),
      errorTypes: thrown.flatMap((error) => {
        const type = field(error, 'function') ?? field(error, 'constructor') ?? field(error, 'type') ?? error;
        const isType = /^[A-Z]\w*(?:Error|Exception)$/.test(type.text) && type.text !== alternatives?.plainError;
        return isType && alternatives ? { ...replace(type, alternatives.plainError), name: type.text } : [];
      }),
      results: language.functions(root).flatMap((definition) => resultsOf(definition, language)),
    };
  });
}

function operandOf(statement: Node): Node[] {
  return withoutComments(statement).slice(0, 1);
}

/** `super("...")` in a class of errors. */
function setsErrorMessage(call: Node): boolean {
  return call.text.startsWith('super') && ancestors(call).some((each) => /(?:Error|Exception)$/.test(nodeName(each)));
}

function toMessage(node: Node): Message | [] {
  const template = FORMATTING.test(calleeName(node)) ? [callReceiver(node), callArguments(node)[0]] : [node];
  const parts = template
    .flatMap((each) => (each ? [...walk(each, ({ type }) => JOINS.test(type))] : []))
    .filter(({ type }) => STRINGS.includes(type))
    .flatMap(({ namedChildren }) => namedChildren.filter(({ type }) => /string_(?:content|fragment)$/.test(type)));
  return parts.length > 0
    ? { ...nodeSpan(node), parts: parts.map((part) => ({ ...nodeSpan(part), text: part.text })) }
    : [];
}

function resultsOf(
  { name, node, body }: FunctionDefinition,
  { alternatives, constructs }: LanguageSyntax,
): Choices['results'] {
  if (!alternatives) return [];
  const sorts = constructs.sure.sorting?.(body) ?? [];
  const isSort = (each: Node): boolean => sorts.some(({ id }) => id === each.id);
  // Not a sort among the arguments, which may only serve to compute the items.
  const isSorted = (value: Node | undefined): boolean =>
    !!value && (isSort(unwrap(value)) || isSorted(callReceiver(unwrap(value))));
  const sortedNames = sorts.flatMap((sort) =>
    sort.parent?.type === 'expression_statement'
      ? [callReceiver(sort), callArguments(sort)[0]]
      : [field(sort.parent, 'left'), field(sort.parent, 'name')],
  );
  return body
    .descendantsOfType('return_statement')
    .filter((each) => ancestors(each).find(({ type }) => FUNCTIONS.test(type))?.id === node.id)
    .flatMap(operandOf)
    .map((value) => ({
      ...replace(value, alternatives.reversed(value.text)),
      functionName: name,
      isSorted: isSorted(value) || sortedNames.some((each) => each?.text === value.text),
    }));
}
