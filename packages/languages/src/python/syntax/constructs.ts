import type { Node } from 'web-tree-sitter';
import {
  anyOf,
  type ConstructSyntax,
  calling,
  type Finder,
  named,
  ofType,
} from '../../core/syntax/construct-finders.ts';
import { calleeName, closest, field, nodeName } from '../../core/syntax/nodes.ts';
import { decoratorNames } from './functions.ts';

const ENUMS = ['Enum', 'IntEnum', 'StrEnum', 'Flag', 'IntFlag'];
/** Bases that mark a kind of class, and hand nothing down. */
const MARKERS = ['object', 'ABC', 'Generic', 'Protocol', 'NamedTuple', 'TypedDict', ...ENUMS];

const comprehensions = ofType(
  'list_comprehension',
  'set_comprehension',
  'dictionary_comprehension',
  'generator_expression',
);
const extending =
  (fits: (base: string) => boolean): Finder =>
  (root) =>
    root.descendantsOfType('class_definition').filter((node) => baseClasses(node).some(fits));
const abstract = named('ABC', 'ABCMeta', 'abstractmethod');
const records = anyOf(named('namedtuple', 'NamedTuple', 'TypedDict'), (root) =>
  root.descendantsOfType('class_definition').filter((node) => decoratorNames(node).join().includes('dataclass')),
);
const repeating = anyOf(comprehensions, calling('map', 'filter', 'reduce'));

export const constructs: ConstructSyntax = {
  sure: {
    for: ofType('for_statement'),
    while: ofType('while_statement'),
    conditionals: ofType('if_statement', 'conditional_expression', 'match_statement'),
    switch: ofType('match_statement'),
    classes: ofType('class_definition'),
    inheritance: extending((base) => !MARKERS.includes(base)),
    interfaces: anyOf(named('Protocol'), abstract),
    'abstract-classes': abstract,
    generics: anyOf(named('TypeVar', 'Generic'), (root) =>
      root
        .descendantsOfType(['class_definition', 'function_definition'])
        .filter((node) => field(node, 'type_parameters')),
    ),
    enums: extending((base) => ENUMS.includes(base)),
    records,
    exceptions: ofType('raise_statement', 'try_statement'),
    streams: calling('map', 'filter', 'reduce'),
    lambdas: ofType('lambda'),
    comprehensions,
    generators: ofType('yield', 'generator_expression'),
    async: (root) => root.descendantsOfType(['async', 'await']),
    regex: (root) => named('re')(root).filter((name) => closest(name, ['import_statement', 'import_from_statement'])),
    lists: anyOf(ofType('list', 'list_comprehension'), named('list', 'List'), calling('append')),
    maps: anyOf(
      ofType('dictionary', 'dictionary_comprehension'),
      named('dict', 'Dict', 'defaultdict', 'Counter', 'OrderedDict'),
    ),
    sets: anyOf(ofType('set', 'set_comprehension'), named('set', 'Set', 'frozenset')),
    sorting: calling('sorted', 'sort'),
  },
  doubtful: {
    loops: repeating,
    for: comprehensions,
    'nested-loops': (root) =>
      root
        .descendantsOfType(['for_in_clause'])
        .filter(
          ({ parent, previousNamedSibling }) =>
            previousNamedSibling?.type === 'for_in_clause' ||
            (parent && closest(parent, ['for_statement', 'while_statement', 'list_comprehension'])),
        ),
    conditionals: ofType('if_clause'),
    interfaces: named('NotImplementedError'),
    'abstract-classes': named('NotImplementedError'),
    generics: ofType('generic_type'),
    structs: records,
    streams: comprehensions,
    // A parameter may be a list, a map or a set without a word in the source saying so.
    lists: anyOf(ofType('subscript', 'for_statement', 'for_in_clause'), calling('split', 'sorted', 'len', 'sum')),
    maps: anyOf(ofType('subscript'), calling('get', 'items', 'keys', 'values')),
    sets: calling('union', 'intersection', 'difference', 'issubset', 'add'),
    sorting: calling('most_common', 'nlargest', 'nsmallest', 'insort'),
  },
  calls: (root) =>
    root.descendantsOfType('call').flatMap((node) => {
      const [name, receiver] = [calleeName(node), field(field(node, 'function'), 'object')?.text];
      const owner = closest(node, ['class_definition']);
      // In a method, a bare name means a function outside the class.
      const isMethod = field(owner, 'body')?.namedChildren.some(
        (each) => nodeName(field(each, 'definition') ?? each) === name,
      );
      if (receiver === 'super()' || (!receiver && isMethod)) return [];
      return {
        node,
        name,
        isOnOther: receiver !== undefined && !['self', 'cls', owner && nodeName(owner)].includes(receiver),
      };
    }),
};

function baseClasses(definition: Node): string[] {
  return (field(definition, 'superclasses')?.namedChildren ?? [])
    .filter(({ type }) => type !== 'keyword_argument')
    .map((base) => field(base, 'value') ?? base)
    .map((base) => (field(base, 'attribute') ?? base).text);
}
