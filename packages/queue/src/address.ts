import { ExgenError } from '@exgen/protocol';
import type { RedisOptions } from 'ioredis';

interface Address {
  /** Without the user and the password, so that it can be shown. */
  shown: string;
  options: Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;
}

export function parseAddress(text: string): Address {
  const url = URL.parse(text);
  // A stray "/", "?" or "#" in a password would make a part of it the host, so nothing of a bad URL is repeated.
  const isPlain = url?.hostname && /^(\/\d*)?$/.test(url.pathname) && !url.search && !url.hash;
  const [username, password] = [url?.username, url?.password].map(decoded);
  if (!isPlain || !['redis:', 'rediss:'].includes(url.protocol) || username === undefined || password === undefined) {
    throw new ExgenError(
      'input',
      "The queue's URL must read redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or start with rediss:// for TLS. " +
        'Percent-encode the special characters of a password.',
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return {
    shown: `${url.protocol}//${url.host}${url.pathname}`,
    options: {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username,
      password,
      ...(url.protocol === 'rediss:' && { tls: {} }),
    },
  };
}

function decoded(text = ''): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}
