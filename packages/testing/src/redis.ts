import { onTestFinished, type TestContext } from 'vitest';
import { scratch } from './files.ts';
import { needs } from './needs.ts';

/** A Redis of the test's own, on a free loopback port. It saves nothing unless it is told to. */
export async function redisServer(context: Pick<TestContext, 'skip'>, password?: string) {
  await needs(context, 'redis-server');
  const probe = Bun.listen({ hostname: '127.0.0.1', port: 0, socket: { data() {} } });
  const { port } = probe;
  probe.stop(true);
  const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', scratch()];
  const url = `redis://${password ? `:${encodeURIComponent(password)}@` : ''}127.0.0.1:${port}`;
  let server: Bun.Subprocess<'ignore', 'pipe', 'ignore'>;

  const start = async () => {
    server = Bun.spawn(['redis-server', ...settings, ...(password ? ['--requirepass', password] : [])]);
    let log = '';
    for await (const chunk of server.stdout.values({ preventCancel: true })) {
      log += Buffer.from(chunk).toString();
      if (/ready to accept connections/i.test(log)) return;
    }
    throw new Error(`redis-server did not start:\n${log}`);
  };
  const kill = async () => {
    server.kill('SIGKILL');
    await server.exited;
  };
  const send = async (command: string, ...args: string[]) => {
    const client = new Bun.RedisClient(url);
    return client.send(command, args).finally(() => client.close());
  };
  onTestFinished(kill);
  await start();
  return { url, port, start, kill, send };
}
