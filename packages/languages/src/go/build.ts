import { join, normalize } from 'node:path';
import { nest, type Tree, textOf } from '@exgen/files';
import type { Execution, Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { BUILD_ALLOWANCE, MOST_ERRORS, overlay, readBuildErrors, textTree } from '../core/suite/build.ts';
import type { Dependencies, Testable } from '../core/suite/framework.ts';
import { openModules } from './modules.ts';
import { buildCache, compileStandard } from './standard-library.ts';
import { findGo, GO_SETTINGS, moduleOf } from './tool.ts';

/** go writes to its cache, so it gets one of its own, with a link to each file of the shared one. */
const IN_MODULE =
  '[ -d "$GOCACHE" ] || { mkdir "$GOCACHE"; cp -Rs "$1"/?? "$GOCACHE" 2>/dev/null; }; cd "./$2" && shift 2 && exec "$@" 2>&1';
const IMPORTS = /\bimport\s*(\([^)]*\)|[\w.]*\s*"[^"\n]*")/g;
const ERROR = /^(?:vet: )?([^\s:][^:\n]*\.(?:go|mod)):(\d+):(?:\d+:)? (.*(?:\n\t.*)*)/gm;
const TOO_NEW = /^note: module requires Go.*/m;

/** Programs get as many threads on every machine. */
export const RUN_SETTINGS = { GOMAXPROCS: '2' };

export interface GoBuilder extends Dependencies {
  /** Runs `go` with `command` on the package of the file `source`, which is among `files` in the sandbox. */
  build(sandbox: Sandbox, files: Tree, source: string, command: readonly string[], output: string): Promise<Finding[]>;
}

export async function openBuilder({ settings, solution, tests }: Testable): Promise<GoBuilder> {
  const go = await findGo();
  const { folder, standard, ...modules } = await openModules(go, overlay(nest(solution, settings.mount || '.'), tests));
  const shared = buildCache(go);
  return {
    ...modules,
    mounts: [go.root, shared, ...modules.mounts],
    async build(sandbox, files, source, command, output) {
      await compileStandard(go, [...importsOf(files), ...standard]);
      const module = moduleOf(files, source);
      await sandbox.put(
        textTree({
          'home/.config/go/telemetry/mode': 'off',
          ...(!module && { 'work/go.mod': `module exercise\n\ngo ${go.version.split('.', 2).join('.')}\n` }),
        }),
      );
      const root = module ?? '.';
      const env = {
        ...{ ...GO_SETTINGS, ...RUN_SETTINGS, GOGC: '400', GOPROXY: 'off', GOSUMDB: 'off' },
        GOFLAGS: `-buildvcs=false -mod=${files.has(join(root, 'vendor/modules.txt')) ? 'vendor' : 'mod'}`,
        GOCACHE: join(sandbox.root, 'home/go-build'),
        ...(folder && { GOMODCACHE: folder }),
      };
      const target = join(sandbox.root, 'work', source, '..');
      const options = ['-gcflags=-e', '-ldflags=-s -w', '-o', join(sandbox.root, output), target];
      const argv = ['/bin/sh', '-c', IN_MODULE, 'sh', shared, root, go.path, ...command, ...options];
      return readErrors(await sandbox.exec({ argv, env }, BUILD_ALLOWANCE), sandbox.root, root);
    },
  };
}

function importsOf(files: Tree): string[] {
  return [...files.keys()]
    .filter((path) => path.endsWith('.go'))
    .flatMap((path) => textOf(files, path).match(IMPORTS) ?? [])
    .flatMap((list) => [...list.matchAll(/"([^"\n]+)"/g)].map(([, name = '']) => name));
}

function readErrors(execution: Execution, sandboxRoot: string, module: string): Finding[] {
  const output = execution.code === 0 || execution.excess ? '' : `${execution.stdout}`;
  const placed = [...output.matchAll(ERROR)].map(([, path = '', line, message = '']) => ({
    message: message.replaceAll('\n\t', '; '),
    file: normalize(join(module, path)),
    line: Number(line),
  }));
  const notes = [...(TOO_NEW.exec(output) ?? [])].map((message) => ({ message }));
  return placed.length > 0 ? [...placed.slice(0, MOST_ERRORS), ...notes] : readBuildErrors(execution, sandboxRoot);
}
