import { environmentFor, runProcess } from '@exgen/process';

const TIMEOUT_MS = 15 * 60_000;

interface ToolResult {
  ok: boolean;
  stdout: string;
  /** Both streams, or why the tool could not start. */
  output: string;
}

/** Runs an installer or a compiler outside the sandbox. Its arguments must contain no code of a candidate. */
export async function runHostTool([tool = '', ...args]: string[], cwd = '/', settings?: RegExp): Promise<ToolResult> {
  const { execa } = await import('execa');
  const { failed, stdout, all, originalMessage } = await execa(tool, args, {
    cwd,
    env: toolEnvironment(settings),
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    timeout: TIMEOUT_MS,
    killDescendants: true,
    reject: false,
  });
  return { ok: !failed, stdout, output: Bun.stripANSI(all || originalMessage || '').trim() };
}

/** Asks a tool about itself. Nearly every command does so as it starts, and loading execa takes longer than the answer. */
export async function queryHostTool(command: string[], settings?: RegExp): Promise<ToolResult> {
  const { ending, stdout, stderr } = await runProcess({
    command,
    cwd: '/',
    env: toolEnvironment(settings),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const output = ending.kind === 'cannot-start' ? ending.cause : (stdout.text() + stderr.text()).trim();
  return { ok: ending.kind === 'exited' && ending.code === 0, stdout: stdout.text(), output };
}

/** `settings` matches the variables by which users tell the tool about their installations and mirrors. */
function toolEnvironment(settings: RegExp | undefined): Record<string, string> {
  return environmentFor({
    env: Object.keys(process.env).filter((name) => name.startsWith('XDG_') || settings?.test(name)),
    secrets: [],
  });
}

/** Looks for a tool once for each process. */
export function once<T>(find: () => Promise<T>): () => Promise<T> {
  let found: Promise<T> | undefined;
  return () => (found ??= find());
}
