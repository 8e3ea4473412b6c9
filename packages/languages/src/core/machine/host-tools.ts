import { environmentFor, runProcess } from '@exgen/process';

/** How users tell pyenv, pip and Maven about their installations and mirrors. */
const TOOL_SETTINGS = /^(PYENV_|PIP_|MAVEN_|JAVA_HOME$|XDG_)/;

const TIMEOUT_MS = 15 * 60_000;

interface ToolResult {
  ok: boolean;
  stdout: string;
  /** Both streams, or why the tool could not start. */
  output: string;
}

/** Runs an installer or a compiler outside the sandbox. Its arguments must contain no code of a candidate. */
export async function runHostTool([tool = '', ...args]: string[], cwd = '/'): Promise<ToolResult> {
  const { execa } = await import('execa');
  const { failed, stdout, all, originalMessage } = await execa(tool, args, {
    cwd,
    env: toolEnvironment(),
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
export async function queryHostTool(command: string[]): Promise<ToolResult> {
  const { ending, stdout, stderr } = await runProcess({
    command,
    cwd: '/',
    env: toolEnvironment(),
    timeoutMs: TIMEOUT_MS,
  });
  const output = ending.kind === 'cannot-start' ? ending.cause : (stdout.text() + stderr.text()).trim();
  return { ok: ending.kind === 'exited' && ending.code === 0, stdout: stdout.text(), output };
}

function toolEnvironment(): Record<string, string> {
  return environmentFor({ env: Object.keys(process.env).filter((name) => TOOL_SETTINGS.test(name)), secrets: [] });
}

/** Looks for a tool once for each process. */
export function once<T>(find: () => Promise<T>): () => Promise<T> {
  let found: Promise<T> | undefined;
  return () => (found ??= find());
}
