import type { Construct } from '@exgen/languages';

/** Something of programming that a brief can ask for. */
export interface Topic {
  name: string;
  /** Its names, wherever they stand. */
  term?: RegExp;
  /** Names that also have an everyday sense, and so count only after words such as "on" or "using". */
  homonym?: RegExp;
  construct?: Construct;
  /** Words or marks of an exercise that show it. Without these, the construct alone does. */
  signs?: RegExp;
}

const construct = (name: Construct, rest: Omit<Topic, 'name'>): Topic => ({ name, construct: name, ...rest });

/** The more exact names come first: "while loops" does not also ask for "loops". */
export const TOPICS: readonly Topic[] = [
  construct('do-while', { term: /do[-/ ]while(?:[- ]loops?)?/ }),
  construct('nested-loops', { term: /nested (?:for[- ]|while[- ])?loops?/, signs: /\b(?:for|while|map|sum)\b/ }),
  construct('for', { term: /for[- ](?:each[- ]|of |in )?loops?|for(?=(?: or | and | nor |\/)while[- ]loops?)/ }),
  construct('while', { term: /while[- ]loops?|while(?=(?: or | and | nor |\/)for[- ]loops?)/ }),
  construct('loops', { term: /(?<!(?:event|feedback|game|self)[- ])(?:loops|looping)|(?<=\b(?:a|one|any|no) )loop/ }),
  construct('recursion', { term: /recursion|recursively|recursive(?! (?:data|struct|type|defin))/ }),
  construct('switch', {
    term: /switch[- ](?:statements?|expressions?|case)|match[- /](?:statements?|case)/,
    homonym: /switch/,
  }),
  construct('conditionals', {
    term: /conditionals|conditional (?:logic|statements?)|if[- ]statements?|if(?:[-/]| and )(?:elif|else)|branching/,
    homonym: /conditions/,
    signs: /[<>?]|[=!]=|&&|\|\||\b(?:and|or|if)\b/,
  }),
  construct('abstract-classes', { term: /abstract (?:base )?class(?:es)?/ }),
  construct('inheritance', { term: /inheritance|subclass(?:es|ing)|class hierarch(?:y|ies)/ }),
  construct('interfaces', {
    homonym: /interfaces/,
    term: /(?<=(?:write|define|implement|declare)s? (?:an|the|one) )interface/,
  }),
  construct('generics', {
    term: /generics|generic (?:class(?:es)?|methods?|types?)/,
    signs: /\b(?:generics?|type parameter)/i,
  }),
  construct('enums', { term: /enums?/ }),
  construct('records', { term: /data ?class(?:es)?|named ?tuples?|record (?:types?|class(?:es)?)/ }),
  construct('structs', { term: /structs?/ }),
  construct('pointers', { term: /(?<!two[- ]|null )pointers?/ }),
  construct('classes', {
    term: /(?<=^an? |(?:write|writing|define|implement|create|design|as|on)s? (?:an?|one|their own) (?:\w+ ){0,2})class(?=[.,;:]|$| (?:that|whose|which|with|called|named|for|to|`))/,
    homonym: /classes/,
  }),
  construct('exceptions', {
    term: /exception[- ]handling|try[-/ ](?:and )?(?:catch|except)|(?<=(?:rais|throw|catch)\w* (?:an? )?|custom )exceptions?/,
    homonym: /exceptions/,
  }),
  construct('streams', { term: /streams? api/, homonym: /streams/, signs: /\b(?:std)?(?:in|out)put stream/i }),
  construct('lambdas', { term: /lambdas?|arrow functions?/ }),
  construct('comprehensions', { term: /(?:list|dict|dictionary|set) comprehensions?|comprehensions/ }),
  construct('generators', { term: /generator (?:functions?|expressions?)/, homonym: /generators/ }),
  construct('async', { term: /async(?:\/await)?/, homonym: /promises/, signs: /\b(?:promise|callback|await|thread)/i }),
  construct('regex', { term: /regular expressions?|regex(?:es|ps?)?/ }),
  construct('maps', {
    term: /dictionaries|dicts?|hash ?(?:maps?|tables?)/,
    homonym: /maps|dictionary|map/,
    signs: /\b(?:dict|hash|lookup|object|keys?\b|mapping|items \()/i,
  }),
  construct('sets', { term: /hash ?sets?/, homonym: /sets/, signs: /\b(?:sets\b|a set\b|set \(|union|intersect)/i }),
  construct('lists', { term: /arrays?|lists?/, signs: /\[|\b(?:list|array|vector|sequence|tuple|node)/i }),
  construct('sorting', {
    term: /sorting|(?:built-?in |library )sort(?:ed)?/,
    signs: /sort|\b(?:order|ascending|descending|rank|swap|alphabetical|compar)/i,
  }),
  {
    name: 'strings',
    term: /strings?|text processing|parsing/,
    signs:
      /\b(?:str(?!uct|ict|eam)|char|text|word|letter|pars|split|format|sentence|name|message|join|concat|substr|slice|replace|upper|lower)|\bf ?["']|\$\{|["'] \+/i,
  },
  {
    name: 'stacks',
    term: /(?<!call |full[- ])stacks?(?! (?:trace|overflow|frame))|lifo/,
    signs: /\b(?:stack|pop|lifo|top|undo)/i,
  },
  { name: 'queues', term: /queues?|fifo/, signs: /queue|\b(?:deque|fifo|buffer|shift|poll|heap|wait|oldest|front)/i },
  {
    name: 'trees',
    term: /(?<!(?:christmas|fruit|apple) )trees?/,
    signs: /\b(?:tree|node|child|lea[fv]|root|parent|nested|trie)/i,
  },
  {
    name: 'graphs',
    term: /graphs?|bfs|dfs/,
    signs: /\b(?:graph|node|edge|vert[ei]|neighbo|adjacen|visit|seen|path|route|reach|connect)/i,
  },
  {
    name: 'grids',
    term: /grids?|matrix|matrices|(?:2d|two-dimensional)/,
    signs: /\] \[|\[ \[|\b(?:grid|matri|rows?\b|column|board|cell|coordinate|north|table)/i,
  },
  {
    name: 'bits',
    term: /bit(?:wise|[- ]manipulation|[- ]?masks?| operations?)/,
    signs: /<<|>>|\^| [&|]=? |\b(?:bit|mask|binary)/i,
  },
  { name: 'booleans', term: /booleans?/, signs: /[<>]|[=!]=|&&|\|\||\b(?:and|or|not|bool|true|false)/i },
  { name: 'randomness', term: /randomness|random numbers?/, signs: /\b(?:rand|shuffle)/i },
  { name: 'dates', homonym: /dates/, signs: /\b(?:date|day|month|year|time|calendar)/i },
  { name: 'files', term: /file (?:i\/?o|handling)|(?<=(?:reading|writing) )files/, signs: /file|open|path/i },
  {
    name: 'objects',
    term: /object[- ]orient\w+|oop|encapsulation|polymorphism|constructors?/,
    signs: /\b(?:this|self|new|private|struct|prototype|static \w+ \w+ [;=])\b/,
  },
  { name: 'standard input', term: /standard input|stdin/, signs: /input|stdin|scan|fgets|getc|\bread|System \. in/i },
];
