import { type Tree, textOf, treeDigest } from '@exgen/files';
import { digestBytes, digestJson } from '@exgen/protocol';
import { overlay } from '../core/suite/build.ts';
import { applyEdits, replace } from '../core/syntax/edits.ts';
import { withTree } from '../core/syntax/parse.ts';
import { isOwnTest } from './build-files/java-build.ts';
import type { ClassFile, Compiled, Compiler } from './compiler.ts';
import type { Libraries } from './libraries.ts';
import { syntax } from './syntax/index.ts';

const MOST_SHAPES = 4;
const OPTIONS = ['-g', '-parameters', '-nowarn'];
const BUILD_TOOL_JAR = /(gradle|maven)-wrapper/;

export function isSource(path: string): boolean {
  return path.endsWith('.java') && !path.endsWith('module-info.java');
}

export function ownJars(program: Tree, tests: Tree): string[] {
  return [...program.keys(), ...tests.keys()].filter((path) => path.endsWith('.jar') && !BUILD_TOOL_JAR.test(path));
}

/** Builds programs with these tests. The tests' classes fit every program of one shape, so they are built once. */
export function createBuilder(
  compiler: Compiler,
  tests: Tree,
  libraries: Libraries,
): (program: Tree) => Promise<Compiled> {
  const test = [...tests.keys()].filter(isSource);
  const apart = libraries.build && tests.has(libraries.build.file) ? ['yes'] : [];
  const readShape = shapeReader();
  const firstOfShape = new Map<string, { digest: string; classes: ClassFile[] }>();

  return async (program) => {
    const [shape, digest] = [await readShape(program), treeDigest(program)];
    const first = firstOfShape.get(shape);
    if (first?.digest === digest) return first;
    const files = overlay(program, tests);
    const source = [...program.keys()].filter((path) => isSource(path) && !tests.has(path) && !isOwnTest(path));
    const common = { source, library: [...libraries.compile, ...ownJars(program, tests)], option: OPTIONS };
    if (first && source.length > 0) {
      const quick = await compiler.compile(files, { ...common, shape: [shape] });
      const ofTests = first.classes.filter((each) => test.includes(each.source));
      if ('classes' in quick) return { classes: [...quick.classes, ...ofTests] };
      // A program that does not compile on its own may still do so with its tests.
      if (ofTests.length === 0) return quick;
    }
    const whole = await compiler.compile(files, { ...common, test, apart });
    if ('classes' in whole && !first && firstOfShape.size < MOST_SHAPES) firstOfShape.set(shape, { digest, ...whole });
    return whole;
  };
}

/** Returns a digest of all that tests are compiled against. Programs that differ only inside their methods have the same. */
export function shapeReader(): (program: Tree) => Promise<string> {
  // A mutant changes one file, so the others need not be parsed again.
  const known = new Map<string, string>();
  return async (program) => {
    const files: [string, string][] = [];
    for (const [path, content] of program) {
      const digest = digestBytes(content);
      if (path.endsWith('.java') && !known.has(digest))
        known.set(digest, digestBytes(await withoutBodies(path, textOf(program, path))));
      files.push([path, (path.endsWith('.java') && known.get(digest)) || digest]);
    }
    return digestJson(files);
  };
}

/** The source with nothing inside its methods, or all of it if it does not parse. */
async function withoutBodies(path: string, text: string): Promise<string> {
  const bodies = await withTree(syntax, path, text, (root) =>
    root.hasError ? [] : syntax.functions(root).map(({ body }) => replace(body, '{}')),
  );
  const outermost = bodies?.filter((body) => !bodies.some(({ start, end }) => start < body.start && end > body.start));
  return applyEdits(text, outermost ?? []);
}
