import { dirname, extname, join, relative } from 'node:path';
import { textOf } from '@exgen/files';
import type { Testable } from '../../core/suite/framework.ts';
import { field, nodeName } from '../../core/syntax/nodes.ts';
import { defaultName, isEsModule, readModules } from './modules.ts';

const IMPORT = /\b(?:import\s([^'";]+?)\sfrom\s*|(?:const|let|var)\s([^=;]+)=\s*require\()['"]([^'"]+)/g;

/** A name that a module of the solution exports. */
export interface Exported {
  module: string;
  name: string;
}

/** Writes imports as one of the exercise's test files, the model, does. */
export class TestImports {
  readonly #model: string;
  readonly #mount: string;
  readonly #isEs: boolean;
  readonly #existing: { names: string[]; from: string }[];
  readonly #modules: Map<string, { main: string | undefined; named: string[] }>;

  static async open(exercise: Testable, model: string): Promise<TestImports> {
    const modules = await readModules(exercise.solution, (root, path) => {
      const main = defaultName(root, path);
      if (!isEsModule(root)) {
        const listed = root.text.matchAll(/\bexports\.([\w$]+)\s*=|\bmodule\.exports\s*=\s*\{([^}]*)/g);
        return { main, named: [...listed].flatMap(([, name, names = '']) => name ?? words(names)) };
      }
      const named = root.namedChildren
        .filter(
          ({ type, children }) => type === 'export_statement' && !children.some((each) => each.type === 'default'),
        )
        .flatMap((statement) => {
          const declaration = field(statement, 'declaration');
          const listed = declaration
            ? [declaration, ...declaration.namedChildren]
            : statement.descendantsOfType('export_specifier');
          return listed.map((each) => field(each, 'alias')?.text ?? nodeName(each));
        });
      return { main, named };
    });
    return new TestImports(exercise, model, modules);
  }

  private constructor(
    { settings, tests }: Testable,
    model: string,
    modules: Map<string, { main: string | undefined; named: string[] }>,
  ) {
    const text = textOf(tests, model);
    this.#model = model;
    this.#mount = settings.mount || '.';
    this.#modules = modules;
    this.#isEs = /^\s*import\s/m.test(text) || !/\brequire\(/.test(text);
    this.#existing = [...text.matchAll(IMPORT)].map(([, imported, required, from = '']) => ({
      names: words(/\{([^}]*)/.exec(imported ?? required ?? '')?.[1] ?? ''),
      from,
    }));
  }

  /** The one of these packages that the model imports. */
  packageAmong(...packages: string[]): string | undefined {
    return this.#existing.find(({ from }) => packages.includes(from))?.from;
  }

  /** Where the solution exports this name. */
  find(name: string): Exported | undefined {
    const [module] = [...this.#modules].find(([, { main, named }]) => main === name || named.includes(name)) ?? [];
    return module ? { module, name } : undefined;
  }

  line(clause: string, from: string): string {
    const quoted = JSON.stringify(from);
    return this.#isEs ? `import ${clause} from ${quoted};` : `const ${clause} = require(${quoted});`;
  }

  ofProgram(needed: readonly Exported[]): string[] {
    const imports = needed.map(({ module, name }) => {
      // The tests may get it from a module that only passes it on.
      const known = this.#existing.find(({ names }) => names.includes(name));
      const { main, named = [] } = this.#modules.get(module) ?? {};
      return {
        name,
        from: known?.from ?? this.#pathTo(module),
        isDefault: !known && name === main && !named.includes(name),
      };
    });
    return [...Map.groupBy(imports, ({ from }) => from)].flatMap(([from, all]) => {
      const named = [...new Set(all.flatMap(({ name, isDefault }) => (isDefault ? [] : name)))].sort();
      const main = all.find(({ isDefault }) => isDefault)?.name;
      const clauses = [main ?? [], named.length > 0 ? `{ ${named.join(', ')} }` : []].flat();
      return (this.#isEs ? [clauses.join(', ')] : clauses).map((clause) => this.line(clause, from));
    });
  }

  #pathTo(module: string): string {
    const path = relative(dirname(this.#model), join(this.#mount, module)).replace(/^(?!\.\.\/)/, './');
    const stem = (file: string): string => join(file).replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '');
    const own = this.#existing.map(({ from }) => from).filter((from) => from.startsWith('.'));
    const same = own.find((from) => stem(from) === stem(path));
    if (same) return same;
    const extension = /\.[cm]?[jt]sx?$/.exec(own[0] ?? path)?.[0];
    if (!extension) return path.slice(0, -extname(path).length);
    return extension.includes('js') ? path.replace(/(\.[cm]?)tsx?$/, '$1js') : path;
  }
}

function words(text: string): string[] {
  return text.match(/[\w$]+/g) ?? [];
}
