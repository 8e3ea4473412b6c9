import { dirname, isAbsolute, join, relative } from 'node:path';
import { nest, parseJson } from '@exgen/files';
import type { Execution, Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { z } from 'zod';
import { BUILD_ALLOWANCE, MOST_ERRORS, overlay, readBuildErrors, textTree } from '../core/suite/build.ts';
import type { Dependencies, SuiteOptions, Testable } from '../core/suite/framework.ts';
import { openCrates } from './crates.ts';
import { buildSettings, findRust } from './tool.ts';

interface SourceSpan {
  file_name: string;
  line_start: number;
  is_primary: boolean;
  label?: string | null;
  expansion?: { span: SourceSpan } | null;
}

const SourceSpan: z.ZodType<SourceSpan> = z.lazy(() =>
  z.object({
    file_name: z.string(),
    line_start: z.int(),
    is_primary: z.boolean(),
    label: z.string().nullish(),
    expansion: z.object({ span: SourceSpan }).nullish(),
  }),
);
const CompilerError = z.object({
  message: z.object({ level: z.literal('error'), message: z.string(), spans: z.array(SourceSpan) }),
});
const Artifact = z.object({
  executable: z.string(),
  manifest_path: z.string(),
  profile: z.object({ test: z.boolean() }),
  target: z.object({ src_path: z.string() }),
});

/** `path` is relative to the sandbox's root, and the others to its `work`. */
export interface Executable {
  path: string;
  source: string;
  packageFolder: string;
  isTest: boolean;
}

export interface CargoBuilder extends Dependencies {
  /** Runs cargo with `command`, once the manifest has this text. */
  build(
    sandbox: Sandbox,
    manifest: { path: string; text: string },
    command: readonly string[],
    env?: Record<string, string>,
  ): Promise<{ errors: Finding[] } | { executables: Executable[] }>;
}

export async function openBuilder(
  { settings, solution, tests }: Testable,
  { isolation }: SuiteOptions,
): Promise<CargoBuilder> {
  const rust = await findRust();
  const { install, ...crates } = await openCrates(
    rust,
    overlay(nest(solution, settings.mount || '.'), tests),
    isolation,
  );
  return {
    ...crates,
    mounts: [...rust.mounts, ...crates.mounts],
    async build(sandbox, { path, text }, command, env) {
      await install(sandbox);
      await sandbox.put(textTree({ [join('work', path)]: text }));
      // The exercise's lock file may name other versions than those that were fetched.
      const inPackage = ['/bin/sh', '-c', 'cd "./$0" && rm -f Cargo.lock && exec "$@"', dirname(path)];
      const argv = [...inPackage, rust.cargo, ...command, '--quiet', '--message-format=json'];
      const execution = await sandbox.exec(
        { argv, env: { ...buildSettings(rust, sandbox.root), ...env } },
        BUILD_ALLOWANCE,
      );
      const messages = `${execution.stdout}`.split('\n').map((line) => parseJson(line));
      if (execution.code !== 0 || execution.excess)
        return { errors: readErrors(messages, execution, sandbox.root, dirname(path)) };
      const inWork = (file: string): string => relative(join(sandbox.root, 'work'), file) || '.';
      const executables = messages
        .flatMap((message) => Artifact.safeParse(message).data ?? [])
        .map(({ executable, manifest_path, profile, target }) => ({
          path: relative(sandbox.root, executable),
          source: inWork(target.src_path),
          packageFolder: inWork(dirname(manifest_path)),
          isTest: profile.test,
        }));
      return { executables: executables.sort((a, b) => (a.source < b.source ? -1 : 1)) };
    },
  };
}

function readErrors(messages: unknown[], execution: Execution, root: string, folder: string): Finding[] {
  const errors = messages
    .flatMap((each) => CompilerError.safeParse(each).data?.message ?? [])
    .filter(({ message }) => !message.startsWith('aborting due to'))
    .map(({ message, spans }): Finding => {
      const primary = spans.find(({ is_primary }) => is_primary);
      // An error in a library's macro is shown where that is used.
      let span = primary;
      while (span && isAbsolute(span.file_name)) span = span.expansion?.span;
      const place = span && { file: join(folder, span.file_name), line: span.line_start };
      return { message: primary?.label ? `${message}: ${primary.label}` : message, ...place };
    });
  if (errors.length > 0 && !execution.excess) return errors.slice(0, MOST_ERRORS);
  return readBuildErrors({ ...execution, stdout: Buffer.alloc(0) }, root);
}
