import {
  anyOf,
  type ConstructSyntax,
  calling,
  type Finder,
  named,
  ofType,
  spelled,
} from '../../core/syntax/construct-finders.ts';
import { calleeName, closest, field, nodeName } from '../../core/syntax/nodes.ts';
import { CLASSES, FUNCTIONS } from './functions.ts';

const PIPELINE = ['map', 'filter', 'reduce', 'flatMap', 'reduceRight', 'some', 'every', 'find'];

const method =
  (...names: string[]): Finder =>
  (root) =>
    calling(...names)(root).filter((call) => field(field(call, 'function'), 'object'));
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
    streams: method(...PIPELINE),
    lambdas: ofType('arrow_function', 'function_expression'),
    generators: ofType('yield_expression'),
    async: anyOf((root) => root.descendantsOfType(['async', 'await']), named('Promise'), method('then')),
    regex: anyOf(ofType('regex'), named('RegExp')),
    lists: anyOf(ofType('array', 'array_type'), named('Array'), method('push')),
    maps: named('Map', 'WeakMap', 'Record'),
    sets: named('Set', 'WeakSet'),
    sorting: method('sort', 'toSorted'),
  },
  doubtful: {
    loops: method('forEach', ...PIPELINE),
    for: method('forEach'),
    'nested-loops': (root) =>
      method(
        'forEach',
        ...PIPELINE,
      )(root).filter((call) => closest(call, ['for_statement', 'for_in_statement', 'while_statement', 'arguments'])),
    while: ofType('do_statement'),
    classes: spelled(['property_identifier'], 'prototype'),
    inheritance: anyOf(ofType('implements_clause'), spelled(['property_identifier'], 'prototype', 'setPrototypeOf')),
    interfaces: ofType('object_type'),
    'abstract-classes': ofType('class_heritage'),
    generics: ofType('type_arguments'),
    enums: anyOf(method('freeze'), ofType('literal_type')),
    records,
    structs: records,
    exceptions: method('catch', 'reject'),
    streams: method('forEach', 'pipe'),
    // A parameter may be a list or a map without a word in the source saying so.
    lists: anyOf(ofType('subscript_expression', 'for_in_statement'), method('split', 'slice', 'forEach', ...PIPELINE)),
    maps: anyOf(ofType('object', 'subscript_expression'), method('entries', 'keys', 'get')),
    sets: method('has'),
  },
  calls: (root) =>
    root.descendantsOfType('call_expression').flatMap((node) => {
      const [name, receiver] = [calleeName(node), field(field(node, 'function'), 'object')?.text];
      const [owner, around] = [closest(node, CLASSES), closest(node, FUNCTIONS)];
      // In a method, a bare name means a function outside the class.
      if (receiver === 'super' || (!receiver && around?.type === 'method_definition' && nodeName(around) === name))
        return [];
      return {
        node,
        name,
        isOnOther: receiver !== undefined && !['this', owner && nodeName(owner)].includes(receiver),
      };
    }),
};
