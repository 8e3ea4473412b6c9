import { anyOf, CALLS, named, ofType, where } from '../../core/syntax/construct-finders.ts';
import { calleeName, callReceiver, closest, nodeName } from '../../core/syntax/nodes.ts';
import type { ConstructSyntax, Finder } from '../../core/syntax/syntax.ts';
import { CLASSES, FUNCTIONS } from './names.ts';

const PIPELINE = ['map', 'filter', 'reduce', 'flatMap', 'reduceRight', 'some', 'every', 'find'];
const REPEATING = ['for_statement', 'for_in_statement', 'while_statement', 'arguments'];

const method = (...names: string[]): Finder =>
  where(CALLS, (call) => names.includes(calleeName(call)) && callReceiver(call));
const property = (...names: string[]): Finder => where('property_identifier', ({ text }) => names.includes(text));
const iteration = method('forEach', ...PIPELINE);
const records = ofType('object', 'interface_declaration', 'object_type');

export const constructs: ConstructSyntax = {
  sure: {
    'do-while': ofType('do_statement'),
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
    loops: iteration,
    for: method('forEach'),
    'nested-loops': (root) => iteration(root).filter((call) => closest(call, REPEATING)),
    while: ofType('do_statement'),
    classes: property('prototype'),
    inheritance: anyOf(ofType('implements_clause'), property('prototype', 'setPrototypeOf')),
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
  ownReceivers: (call) => ['this', nodeName(closest(call, CLASSES))],
  passesMethod(call) {
    const around = closest(call, FUNCTIONS);
    return around?.type === 'method_definition' && nodeName(around) === calleeName(call);
  },
};
