import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { isInside, withScratchFolder } from '@exgen/files';
import { ExgenError, errorCode } from '@exgen/protocol';
import { buildSite } from './build.ts';

const EXAMPLE = resolve(import.meta.dirname, '../../../examples/illustrative/release');
const DEFAULT_PORT = 4321;

interface ServeOptions {
  /** Without any: the example that comes with exgen. */
  releases: readonly string[];
  port?: number;
  signal: AbortSignal;
}

/** Builds the site in a temporary folder, and serves it on loopback until `signal` aborts. */
export function serveSite(
  { releases, port, signal }: ServeOptions,
  onReady: (url: string, warnings: string[]) => void,
): Promise<void> {
  return withScratchFolder(async (scratch) => {
    const site = join(scratch, 'site');
    // Before the build, which takes minutes for a large release.
    const server = listen(site, port ?? DEFAULT_PORT) ?? (port === undefined ? listen(site, 0) : undefined);
    if (!server) throw new ExgenError('environment', `The port ${port} is in use. Choose another with --port.`);
    try {
      const warnings = await buildSite(releases.length > 0 ? releases : EXAMPLE, site, signal);
      if (signal.aborted) return;
      onReady(server.url.href, warnings);
      await once(signal, 'abort');
    } finally {
      await server.stop(true);
    }
  });
}

function listen(site: string, port: number): Bun.Server<undefined> | undefined {
  const fetch = async ({ url }: Request): Promise<Response> => {
    const path = join(site, new URL(url).pathname.replace(/\/$/, '/index.html'));
    const file = Bun.file(path);
    return isInside(site, path) && (await file.exists())
      ? new Response(file)
      : new Response('Not found', { status: 404 });
  };
  try {
    return Bun.serve({ hostname: '127.0.0.1', port, fetch, development: false, reusePort: false });
  } catch (error) {
    if (errorCode(error) === 'EADDRINUSE') return undefined;
    throw error;
  }
}
