import { ExgenError } from '@exgen/protocol';
import { EXGEN } from '../peers.ts';

export interface Server extends AsyncDisposable {
  child: Bun.Subprocess;
}

/** A Redis on a free loopback port, which saves nothing. */
export async function startRedis(): Promise<Server & { url: string }> {
  if (!Bun.which('redis-server')) throw new ExgenError('environment', 'There is no program "redis-server" on PATH.');
  const port = freePort();
  const server = await serve(['redis-server', '--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], 'stdout', {});
  return { ...server, url: `redis://127.0.0.1:${port}` };
}

export function startWorker(
  url: string,
  concurrency: number,
  cwd: string,
  env: Record<string, string> = {},
): Promise<Server> {
  const command = [...EXGEN, 'worker', '--queue', url, '--concurrency', `${concurrency}`, 'benchmark.yaml'];
  return serve(command, 'stderr', { cwd, env: { ...process.env, ...env } });
}

/** Settles once the server has said that it is ready. */
async function serve(
  command: string[],
  stream: 'stdout' | 'stderr',
  options: { cwd?: string; env?: NodeJS.ProcessEnv },
): Promise<Server> {
  const child = Bun.spawn(command, { ...options, stderr: 'pipe' });
  const stop = async (): Promise<void> => {
    child.kill();
    await child.exited;
  };
  let log = '';
  for await (const chunk of child[stream].values({ preventCancel: true })) {
    log += Buffer.from(chunk).toString();
    if (/ready (to accept|on)/i.test(log)) return { child, [Symbol.asyncDispose]: stop };
  }
  throw new ExgenError('environment', `${command.join(' ')} did not start.\n${log}`);
}

function freePort(): number {
  using probe = Bun.listen({ hostname: '127.0.0.1', port: 0, socket: { data() {} } });
  return probe.port;
}
