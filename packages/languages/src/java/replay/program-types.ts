import { type Tree, textOf } from '@exgen/files';
import type { Node } from 'web-tree-sitter';
import { childrenOf, type Input, type Term } from '../../core/replay/terms.ts';
import { field, nodeName } from '../../core/syntax/nodes.ts';
import { withTree } from '../../core/syntax/parse.ts';
import { declaredPackage } from '../build-files/java-build.ts';
import { isSource } from '../builds.ts';
import { readParameters } from '../syntax/declarations.ts';
import { syntax } from '../syntax/index.ts';
import { TYPES, typesAround } from '../syntax/names.ts';
import { typeOfAll } from './spell.ts';

/** What a test must know of one of the program's types. */
export interface ProgramType {
  name: string;
  /** `Outer.Inner`. */
  nestedName: string;
  home: string;
  variables: { name: string; takesInteger: boolean }[];
  /** With the constructors, which have the type's name. */
  methods: { name: string; parameters: string[]; hasThrows: boolean }[];
}

export async function readTypes(program: Tree): Promise<ProgramType[]> {
  const types: ProgramType[] = [];
  for (const path of program.keys().filter(isSource)) {
    const text = textOf(program, path);
    const read = (root: Node): ProgramType[] =>
      root.descendantsOfType(TYPES).map((node) => toType(node, declaredPackage(text)));
    types.push(...((await withTree(syntax, path, text, read)) ?? []));
  }
  return types;
}

function toType(node: Node, home: string): ProgramType {
  const members = node.descendantsOfType(['method_declaration', 'constructor_declaration', 'record_declaration']);
  return {
    name: nodeName(node),
    nestedName: [...typesAround(node), node].map(nodeName).join('.'),
    home,
    variables: (field(node, 'type_parameters')?.namedChildren ?? []).map(({ text }) => ({
      name: /\w+/.exec(text)?.[0] ?? '',
      takesInteger: !/ extends (?!Comparable<|Number$)/.test(text),
    })),
    methods: members.map((member) => ({
      name: nodeName(member),
      parameters: (readParameters(member) ?? []).map(({ type = '' }) => type),
      hasThrows: member.namedChildren.some(({ type }) => type === 'throws'),
    })),
  };
}

/** Class files keep no type arguments, so they are told from what the input passes. Empty if it passes nothing that tells. */
export function typeArguments({ name, variables, methods }: ProgramType, input: Input): string {
  const passed = input
    .filter((step) => (step.kind === 'new' ? step.name : step.owner) === name)
    .flatMap(({ name, args }) => {
      const method = methods.find((each) => each.name === name && each.parameters.length === args.length);
      return method?.parameters.map((type, at) => ({ type, term: args[at] as Term })) ?? [];
    });
  const found = variables.map(({ name: variable, takesInteger }) => {
    const holder = new RegExp(`^(?:${variable}\\[\\]|\\w+<(?:\\? extends )?${variable}>)$`);
    const terms = passed.flatMap(({ type, term }) =>
      type === variable ? term : holder.test(type) ? childrenOf(term) : [],
    );
    // Where nothing is passed, any type will do.
    return passed.length === 0 && takesInteger ? 'Integer' : typeOfAll(terms);
  });
  return found.every((type) => type === 'Object') ? '' : `<${found.join(', ')}>`;
}
