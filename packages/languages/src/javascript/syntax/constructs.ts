import type { Node } from 'web-tree-sitter';
import { anyOf, type ConstructSyntax, ofType, spelled } from '../../core/syntax/construct-finders.ts';
import { closest, field, nameOf } from '../../core/syntax/nodes.ts';
import { CLASSES, calleeName, FUNCTIONS } from './functions.ts';

const PIPELINE = ['map', 'filter', 'reduce', 'flatMap', 'reduceRight', 'some', 'every', 'find'];

const named = (...words: string[]): ((root: Node) => Node[]) => spelled(['identifier', 'type_identifier'], ...words);
const calling =
  (...names: string[]) =>
  (root: Node): Node[] =>
    root
      .descendantsOfType('call_expression')
      .filter((call) => field(field(call, 'function'), 'object') && names.includes(calleeName(call)));
const records = ofType('object', 'interface_declaration', 'object_type');

export const constructs: ConstructSyntax = {
  sure: {
    for: ofType('for_statement', 'for_in_statement'),
    while: ofType('while_statement'),
    'do-while': ofType('do_statement'),
    conditionals: ofType('if_statement', 'ternary_expression', 'switch_statement'),
    switch: ofType('switch_statement'),
    classes: ofType(...CLASSES),
    inheritance: (root) => root.descendantsOfType('extends').filter((word) => closest(word, ['class_heritage'])),
    interfaces: ofType('interface_declaration', 'implements_clause'),
    'abstract-classes': ofType('abstract_class_declaration'),
    generics: ofType('type_parameters'),
    enums: ofType('enum_declaration'),
    exceptions: ofType('throw_statement', 'try_statement'),
    streams: calling(...PIPELINE),
    lambdas: ofType('arrow_function', 'function_expression'),
    generators: ofType('yield_expression'),
    async: anyOf((root) => root.descendantsOfType(['async', 'await']), named('Promise'), calling('then')),
    regex: anyOf(ofType('regex'), named('RegExp')),
    lists: anyOf(ofType('array', 'array_type'), named('Array'), calling('push')),
    maps: named('Map', 'WeakMap', 'Record'),
    sets: named('Set', 'WeakSet'),
    sorting: calling('sort', 'toSorted'),
  },
  doubtful: {
    loops: calling('forEach', ...PIPELINE),
    for: calling('forEach'),
    'nested-loops': (root) =>
      calling(
        'forEach',
        ...PIPELINE,
      )(root).filter((call) => closest(call, ['for_statement', 'for_in_statement', 'while_statement', 'arguments'])),
    while: ofType('do_statement'),
    classes: spelled(['property_identifier'], 'prototype'),
    inheritance: anyOf(ofType('implements_clause'), spelled(['property_identifier'], 'prototype', 'setPrototypeOf')),
    interfaces: ofType('object_type'),
    'abstract-classes': ofType('class_heritage'),
    generics: ofType('type_arguments'),
    enums: anyOf(calling('freeze'), ofType('literal_type')),
    records,
    structs: records,
    exceptions: calling('catch', 'reject'),
    streams: calling('forEach', 'pipe'),
    // A parameter may be a list or a map without a word in the source saying so.
    lists: anyOf(ofType('subscript_expression', 'for_in_statement'), calling('split', 'slice', 'forEach', ...PIPELINE)),
    maps: anyOf(ofType('object', 'subscript_expression'), calling('entries', 'keys', 'get')),
    sets: calling('has'),
  },
  calls: (root) =>
    root.descendantsOfType('call_expression').flatMap((node) => {
      const [name, receiver] = [calleeName(node), field(field(node, 'function'), 'object')?.text];
      const [owner, around] = [closest(node, CLASSES), closest(node, FUNCTIONS)];
      // In a method, a bare name means a function outside the class.
      if (receiver === 'super' || (!receiver && around?.type === 'method_definition' && nameOf(around) === name))
        return [];
      return { node, name, isOnOther: receiver !== undefined && !['this', owner && nameOf(owner)].includes(receiver) };
    }),
};
