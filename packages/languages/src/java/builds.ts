import { type Tree, treeDigest } from '@exgen/files';
import { overlay } from '../core/suite/build.ts';
import { isOwnTest } from './build-files/java-layout.ts';
import type { ClassFile, Compiled, Compiler } from './compiler.ts';
import type { Libraries } from './libraries.ts';
import { shapeReader } from './shape.ts';

const MOST_SHAPES = 4;
const OPTIONS = ['-g', '-parameters', '-nowarn'];

export function isSource(path: string): boolean {
  return path.endsWith('.java') && !path.endsWith('module-info.java');
}

export function ownJars(program: Tree, tests: Tree): string[] {
  return [...program.keys(), ...tests.keys()].filter(
    (path) => path.endsWith('.jar') && !path.includes('gradle-wrapper') && !path.includes('maven-wrapper'),
  );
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
      // A program that does not compile on its own may still do so with its tests.
      if ('classes' in quick)
        return { classes: [...quick.classes, ...first.classes.filter((each) => test.includes(each.source))] };
    }
    const whole = await compiler.compile(files, { ...common, test, apart });
    if ('classes' in whole && !first && firstOfShape.size < MOST_SHAPES) firstOfShape.set(shape, { digest, ...whole });
    return whole;
  };
}
