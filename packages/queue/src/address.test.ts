import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from './address.ts';

test('an address is shown without its password, and a bad one is not repeated', () => {
  expect(parseAddress('rediss://me:p%40ss@[::1]:7000/2')).toEqual({
    shown: 'rediss://[::1]:7000/2',
    options: { host: '::1', port: 7000, db: 2, username: 'me', password: 'p@ss', tls: {} },
  });
  for (const url of [
    'redis://me:123/w0rd@host',
    'redis://:w0rd#1@host',
    'redis://:w0rd%@host',
    'http://:w0rd@host',
    'w0rd:6379',
  ])
    expect(() => parseAddress(url)).toThrow(/^The queue's URL must read (?!.*w0rd)/);
});

test('any user and password come through an address once they are percent-encoded', async () => {
  const aWord = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
  await fc.assert(
    fc.property(aWord, aWord, fc.integer({ min: 1, max: 65535 }), fc.nat(99), (username, password, port, db) => {
      const login = [username, password].map(encodeURIComponent).join(':');
      expect(parseAddress(`redis://${login}@host:${port}/${db}`)).toEqual({
        shown: `redis://host:${port}/${db}`,
        options: { host: 'host', port, db, username, password },
      });
    }),
    { seed: 1 },
  );
});

test('a password that is not encoded is refused or read, and never shown', async () => {
  let accepted = 0;
  const aWord = fc.string({ unit: fc.constantFrom(...'/?#@:%[]\\ 1é', 'w0rd') });
  await fc.assert(
    fc.property(fc.constantFrom('', 'me'), aWord, (username, password) => {
      let shown: string;
      try {
        ({ shown } = parseAddress(`redis://${username}:${password}@host`));
        accepted++;
      } catch (error) {
        shown = error.message.replace(/^The queue's URL must read (?!.*w0rd).*/, 'redis://host');
      }
      expect(shown).toBe('redis://host');
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(accepted).toBeGreaterThan(50);
});
