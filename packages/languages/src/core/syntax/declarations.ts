export type Visibility = 'public' | 'protected' | 'package' | 'private';

export interface DeclaredParameter {
  name?: string;
  type?: string;
  /** The source text of its default value. */
  fallback?: string;
  optional?: boolean;
  /** It takes all the remaining arguments of that sort. */
  rest?: 'positional' | 'keyword';
  keywordOnly?: boolean;
}

/** What a source leaves unsaid is undefined. */
export interface Declaration {
  /** With an owner, a function is a method. Without one, an attribute is a constant or a variable. */
  kind: 'type' | 'function' | 'constructor' | 'attribute';
  /** A constructor has the name of its type. */
  name: string;
  owner?: string;
  /** Of an attribute, of a function's result, or what an alias stands for. */
  type?: string;
  parameters?: DeclaredParameter[];
  visibility?: Visibility;
  isStatic?: boolean;
  supertypes?: string[];
  /** It promises a function that is defined elsewhere. */
  isPrototype?: boolean;
  /** The language supplies it, as it does a default constructor. */
  isImplied?: boolean;
  /** Of its head, without the body. */
  line: number;
  endLine: number;
}

export interface CallShape {
  positional: number;
  keywords: string[];
  /** Some arguments are unpacked, so their number is unknown. */
  spread: boolean;
  /** The call is a statement of its own. */
  discardsResult: boolean;
}

/** A name that a file needs from elsewhere. */
export interface NameUse {
  /**
   * An `exception` is a type that a test expects to be thrown. A `key` is written in a dictionary or object, or looked
   * up in one; a `result-key` is one of a literal that a function returns.
   */
  kind: 'global' | 'member' | 'module' | 'exception' | 'key' | 'result-key';
  name: string;
  /** The module of a global. For a member: the type, module or function from which its object comes. */
  origin?: string;
  /** A member is asked of its origin itself, and not of an object that comes from it. */
  isOnType?: boolean;
  call?: CallShape;
  line: number;
}

export interface Conventions {
  /** A compiler checks every call against the declared parameters and their types. */
  isCompiled: boolean;
  /** A call may pass any number of arguments, so a stub can leave its parameters out. */
  ignoresArity: boolean;
  /** The extension whose grammar reads the code in statements, which may give types that the source has not. */
  statementExtension?: string;
  /** Functions and members of the standard library that tests and statements often name. */
  library: ReadonlySet<string>;
}

export interface Symbols {
  declarations: Declaration[];
  uses: NameUse[];
  /** Without their marks. */
  comments: { text: string; line: number }[];
  hasErrors: boolean;
  conventions: Conventions;
}
