import { parse } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { type Declaration, type NameUse, readSymbols, type Symbols } from '@exgen/languages';

/** Larger files are data or generated code. */
export const LARGEST_TEXT = 300_000;
/** Of one part. No further file is parsed once either is reached. */
const [MOST_TEXT, MOST_DECLARATIONS] = [1_000_000, 2000];
const [MOST_ANCESTORS, MOST_NAMESAKES] = [20, 100];

type Placed<T> = T & { file: string };
export type Declared = Placed<Declaration>;
export type Use = Placed<NameUse>;

/** The starter, the solution or the tests, indexed by name. */
export class Program {
  readonly sources: Placed<Symbols>[];
  readonly declarations: Declared[];
  readonly uses: Use[];
  /** Of every text file and its path, comments included. */
  readonly words: Set<string>;
  /** The names by which its files and folders are imported. */
  readonly modules: Set<string>;
  readonly #isWhole: boolean;
  readonly #byName: Map<string, Declared[]>;
  readonly #byOwner: Map<string | undefined, Declared[]>;

  static async read(part: string, files: Tree): Promise<Program> {
    const sources: Placed<Symbols>[] = [];
    const words = new Set<string>();
    let [textLeft, declarationsLeft, isWhole] = [MOST_TEXT, MOST_DECLARATIONS, true];
    for (const path of [...files.keys()].sort()) {
      const text = textOf(files, path);
      for (const word of identifiersIn(`${path} ${text}`)) words.add(word);
      const fits = text.length <= Math.min(LARGEST_TEXT, textLeft) && declarationsLeft > 0;
      const symbols = await readSymbols(path, fits ? text : '');
      if (!symbols) continue;
      sources.push({
        ...symbols,
        declarations: symbols.declarations.slice(0, declarationsLeft),
        file: `${part}/${path}`,
      });
      textLeft -= fits ? text.length : 0;
      declarationsLeft = Math.max(0, declarationsLeft - symbols.declarations.length);
      isWhole &&= fits && declarationsLeft > 0 && !symbols.hasErrors;
    }
    return new Program(sources, words, isWhole);
  }

  private constructor(sources: Placed<Symbols>[], words: Set<string>, isWhole: boolean) {
    this.sources = sources;
    this.#isWhole = isWhole;
    this.words = words;
    this.declarations = sources.flatMap(({ declarations, file }) => declarations.map((item) => ({ ...item, file })));
    this.uses = sources.flatMap(({ uses, file }) => uses.map((use) => ({ ...use, file })));
    this.modules = new Set(sources.flatMap(({ file }) => [parse(file).name, ...file.split('/').slice(1, -1)]));
    const byName = Map.groupBy(this.declarations, ({ name }) => name);
    this.#byName = new Map(byName.entries().map(([name, all]) => [name, all.slice(0, MOST_NAMESAKES)]));
    this.#byOwner = Map.groupBy(this.declarations, ({ owner }) => owner);
  }

  /** It occurs in a program that could not be read in full, so it may be declared there. */
  mayHide(name: string): boolean {
    return !this.#isWhole && this.words.has(name);
  }

  named(name: string | undefined): Declared[] {
    return this.#byName.get(name ?? '') ?? [];
  }

  type(name: string | undefined): Declared | undefined {
    return this.named(name).find(({ kind }) => kind === 'type');
  }

  /** Without an owner, what stands at the top of its files. */
  ownedBy(owner: string | undefined): Declared[] {
    return this.#byOwner.get(owner) ?? [];
  }

  /** A type and all that it inherits from, nearest first. */
  ancestry(name: string): string[] {
    const names = new Set([name]);
    for (const each of names)
      for (const supertype of this.type(each)?.supertypes?.slice(0, MOST_ANCESTORS) ?? [])
        if (names.size < MOST_ANCESTORS) names.add(supertype);
    return [...names];
  }

  /** It may have members that no file here declares. */
  inheritsFromLibrary(name: string): boolean {
    return this.ancestry(name).some((each) => !this.type(each));
  }

  members(owner: string, name: string): Declared[] {
    const ancestry = this.ancestry(owner);
    return ancestry.flatMap((each) =>
      this.named(name).filter((member) => member.owner === each && member.kind !== 'constructor'),
    );
  }

  /** Its own, or else those that it inherits. */
  constructors(type: string): Declared[] {
    const all = this.ancestry(type).map((each) => this.named(each).filter(({ kind }) => kind === 'constructor'));
    return all.find((own) => own.length > 0) ?? [];
  }
}

/** A name starts with no digit, so `2x` contains `x`. */
export function identifiersIn(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}
