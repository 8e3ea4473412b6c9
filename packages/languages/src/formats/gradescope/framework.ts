import { basename, delimiter, join, relative } from 'node:path';
import { nest, type Tree, textOf, toJson } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { aliases, textTree } from '../../core/suite/build.ts';
import type { Framework, PreparedFramework, SuiteOptions, Testable, TestReport } from '../../core/suite/framework.ts';
import { findJdk, jvmFlags } from '../../java/jdk.ts';
import type { Language } from '../../language.ts';
import { findPython, pythonVersions, RUNNER_FOLDER } from '../../python/interpreter.ts';
import { findPytest } from '../../python/packages.ts';
import { openPackages } from '../../python/server.ts';
import { seedFor } from '../seed.ts';
import { missingTool, placeOfFailure } from './failures.ts';
import { type Entry, isShort, readEntries, toResults } from './results.ts';

const TOP = 'home/autograder';
const SCRIPT = 'run_autograder';
/** A zip file may have lost the modes of its files, and not every script has a first line that names its shell. */
const START = `cd /autograder && chmod -R u+x source && cp source/${SCRIPT} . && mkdir results && ./${SCRIPT}`;
/** What they would fetch is there already. */
const INSTALLERS = ['pip', 'pip3', 'apt', 'apt-get', 'dos2unix'];
const [NOW, DUE] = ['2025-01-02T12:00:00.000000-08:00', '2025-01-09T12:00:00.000000-08:00'];
/** A first submission, on time. */
const METADATA = {
  id: 1,
  created_at: NOW,
  assignment: {
    id: 1,
    course_id: 1,
    title: 'Assignment',
    total_points: '100.0',
    release_date: NOW,
    due_date: DUE,
    late_due_date: null,
  },
  submission_method: 'upload',
  users: [
    {
      id: 1,
      name: 'Student',
      email: 'student@example.org',
      sid: '1',
      assignment: { release_date: NOW, due_date: DUE, late_due_date: null },
    },
  ],
  previous_submissions: [],
};

/** Runs an autograder's own `run_autograder`, with the program as the submission, and reads its results.json. */
export function gradescope(language: Language): Framework {
  return {
    names: ['gradescope'],
    keepsOrder: true,
    sample: {
      solution: { [language.mainFile]: language.program.sample },
      tests: { [SCRIPT]: `python3 -c 'print(dict(score=1))' | tr "'" '"' > /autograder/results/results.json\n` },
    },
    isTestFile: (path) => path === SCRIPT,
    startsProgram: ({ tests }) =>
      language.startsAtMain
        ? !tests
            .keys()
            .some(
              (path) =>
                language.extensions.some((end) => path.endsWith(end)) && /\bmain\s*\(/.test(textOf(tests, path)),
            )
        : !tests.keys().some((path) => language.isTestFile(path) || /\bTestCase\b/.test(textOf(tests, path))),
    versions: async () => ({ ...pythonVersions(await findPython()), ...(await language.program.versions()) }),
    prepare,
  };
}

async function prepare(exercise: Testable, options: SuiteOptions): Promise<PreparedFramework> {
  if (options.isolation !== 'sandbox')
    throw new ExgenError(
      'environment',
      'A Gradescope autograder needs the folder /autograder, which only the sandbox has.',
    );
  const { tests, solution, settings } = exercise;
  const scripts = [...tests.keys()].filter((path) => path === SCRIPT || /\.(sh|py)$|makefile$/i.test(path));
  const text = scripts.map((path) => textOf(tests, path)).join('\n');
  const { python, folders, dependencies } = await openPackages(
    exercise,
    /\bpytest\b/.test(text) ? findPytest(await findPython()).path : [],
  );
  const jdk = /\bjavac\b/.test(text) ? await findJdk() : undefined;
  const commands = new Map([
    ...aliases(['python', 'python3', ...(text.match(/\bpython3\.\d+/g) ?? [])], [python.executable]),
    ...aliases(['pytest'], [python.executable, '-m', 'pytest']),
    ...aliases(INSTALLERS, ['true']),
    ...(jdk ? aliases(['java'], [jdk.java, ...jvmFlags(options.memoryBytes)]) : []),
    ...(jdk
      ? aliases(
          ['javac'],
          [jdk.javac, ...[...jvmFlags(options.memoryBytes), '-XX:TieredStopAtLevel=1'].map((flag) => `-J${flag}`)],
        )
      : []),
  ]);
  const fixed = new Map([
    ...commands,
    ...nest(tests, `${TOP}/source`),
    ...textTree({ [`${TOP}/submission_metadata.json`]: toJson(METADATA) }),
  ]);
  const absentPackage = (message: string): string | undefined =>
    dependencies.absentPackage?.(message) ?? missingTool(message, exercise);
  /** Of the first program, which is the solution. */
  let reference: Entry[] | undefined;
  let random = new Set<string>();

  return {
    ...dependencies,
    mounts: [...dependencies.mounts, ...(jdk?.mounts ?? [])],
    links: { '/autograder': TOP },
    absentPackage,
    async run(sandbox, variant, allowance) {
      const { files, select } = variant;
      const seed = seedFor(variant, solution);
      const submit = async (ownSeed: number): Promise<{ execution: TestReport['execution']; entries?: Entry[] }> => {
        await sandbox.reset();
        await sandbox.put(new Map([...fixed, ...layOut(files, settings.mount || '.')]));
        const env = {
          PYTHONPATH: [join(RUNNER_FOLDER, 'gradescope'), join(sandbox.root, 'home/lib'), ...folders].join(delimiter),
          PYTHONHASHSEED: `${ownSeed}`,
          EXGEN_SEED: `${ownSeed}`,
          OMP_NUM_THREADS: '1',
          MPLBACKEND: 'Agg',
        };
        const execution = await sandbox.exec({ argv: ['/bin/bash', '-c', START], env }, allowance);
        return { execution, entries: readEntries(await sandbox.get(`${TOP}/results/results.json`)) };
      };
      const { execution, entries } = await submit(seed);
      const work = new Map([...tests, ...files]);
      if (!reference && !execution.excess) {
        const absent = (!entries || entries.some(isShort)) && absentPackage(execution.stderr);
        if (absent) throw new ExgenError('environment', absent);
        if (!entries && !solution.has(basename(placeOfFailure(execution.stderr, work)?.file ?? '')))
          throw new ExgenError(
            'environment',
            `${SCRIPT} wrote no results.json that exgen can read. ${execution.stderr.trim().slice(-600)}`.trim(),
          );
        if (entries?.some(({ isPartial }) => isPartial))
          random = changedScores(entries, (await submit(seed + 1)).entries);
      }
      reference ??= entries ?? [];
      if (!entries) {
        const error = {
          message: execution.stderr.slice(-1500) || 'No results were written.',
          ...placeOfFailure(execution.stderr, work),
        };
        return { execution, finished: false, tests: [], buildErrors: [error] };
      }
      const results = toResults(entries, { reference, random, tests, work });
      return {
        execution,
        finished: true,
        tests: results.filter(({ id }) => !select || select.includes(id)),
        buildErrors: [],
      };
    },
  };
}

/** The autograder copies only the files that it names, so those that record a program's calls go where Python finds them. */
function layOut(program: Tree, mount: string): Tree {
  return new Map(
    [...program].map(([path, content]) => [
      join(/^exgen_\w+\.py$/.test(basename(path)) ? 'home/lib' : `${TOP}/submission`, relative(mount, path)),
      content,
    ]),
  );
}

/** The tests that gave the same program partial credit, and another score the next time. */
function changedScores(first: readonly Entry[], second: readonly Entry[] = []): Set<string> {
  const changed = first.filter(
    ({ id, score, isPartial }) => isPartial && second.some((each) => each.id === id && each.score !== score),
  );
  return new Set(changed.map(({ id }) => id));
}
