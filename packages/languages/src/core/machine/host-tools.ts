import { environmentFor, runProcess } from '@exgen/process';

/** How users tell pyenv, pip and Maven about their installations and mirrors. */
const TOOL_SETTINGS = /^(PYENV_|PIP_|MAVEN_|JAVA_HOME$|XDG_)/;

const TIMEOUT_MS = 15 * 60_000;

/** Runs one of this machine's tools outside the sandbox. Its arguments must hold no code of a candidate. */
export async function runHostTool(
  command: string[],
  cwd = '/',
): Promise<{ ok: boolean; stdout: string; output: string }> {
  const env = environmentFor({ env: Object.keys(process.env).filter((name) => TOOL_SETTINGS.test(name)), secrets: [] });
  const { ending, stdout, stderr } = await runProcess({ command, cwd, env, timeoutMs: TIMEOUT_MS });
  const output = ending.kind === 'cannot-start' ? ending.cause : Bun.stripANSI(stdout.text() + stderr.text()).trim();
  return { ok: ending.kind === 'exited' && ending.code === 0, stdout: stdout.text(), output };
}

/** Looks for a tool once for each process. */
export function once<T>(find: () => Promise<T>): () => Promise<T> {
  let found: Promise<T> | undefined;
  return () => (found ??= find());
}
