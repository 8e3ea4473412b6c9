import { expect, test } from 'vitest';
import { refuseWrittenKeys } from './index.ts';

const KEY = '8f3kq9zt2mx7w1vb';
const system = (parameters, command = null) => [{ id: 's', command, parameters }];

test.for([
  ['api_key', { api_key: KEY }],
  ['apiKey', { providers: [{ apiKey: KEY }] }],
  ['password', { db: { password: 'letmein' } }],
  ['Authorization', { headers: { Authorization: `Bearer ${KEY}` } }],
  ['token', {}, ['run', '--token', KEY]],
  ['api-key', {}, ['run', `--api-key=${KEY}`]],
  ['MY_KEY', {}, ['env', `MY_KEY=${KEY}`, 'run']],
])('a key as %s is refused, unless the run has recorded it', ([name, parameters, command]) => {
  const programs = system(parameters, command);
  expect(() => refuseWrittenKeys(programs)).toThrow(`EXGEN_NOT_SECRET=${name}.`);
  expect(() => refuseWrittenKeys(programs, programs)).not.toThrow();
});

test('settings, placeholders and the names of variables and files are no keys', () => {
  const settings = { sort_key: 'name', stop_token: '<|end|>', max_tokens: 4096, api_key_env: 'KEY', api_key: 'EMPTY' };
  const references = { a: { api_key: 'OPENAI_API_KEY' }, b: { api_key: '$KEY' }, c: { password: './password.txt' } };
  expect(() => refuseWrittenKeys(system({ ...settings, ...references }, ['run', '--password', '--x']))).not.toThrow();
});
