import { afterEach, expect, test, vi } from 'vitest';
import { checkSecrets, createMask } from './index.ts';

afterEach(() => vi.unstubAllEnvs());

function start(name, value, list = 'env') {
  vi.stubEnv(name, value);
  const [programs, warnings] = [[{ id: 's', env: [], secrets: [], [list]: [name] }], []];
  checkSecrets(programs, { warn: (text) => warnings.push(text) }, [{ id: 'c', brief: 'Write is_valid_2.' }]);
  return { isMasked: createMask(programs).text(value) !== value, warnings };
}

test.for([
  ...['password', 'Postgres', 'CHANGEME', 'toString', 'Passwörter', 'a1b', '1000000007', 'is_valid_2'],
  ...['internationalization', 'NotImplementedError', 'no words', 'public static void main', 'max_value', '__init__'],
])('the secret %s is refused', (value) => {
  expect(() => start('DB_PASSWORD', value)).toThrow('EXGEN_NOT_SECRET=DB_PASSWORD');
  expect(() => start('PIN', value, 'secrets')).toThrow('would damage candidates');
});

test.for(['EMPTY', 'ollama', 'none', 'x', 'lm-studio', 'not-needed', 'sk-no-key-required', 'dummy_key', 'N/A'])(
  'the placeholder %s is passed on in silence',
  (value) => {
    for (const list of ['env', 'secrets'])
      expect(start('API_KEY', value, list)).toEqual({ isMasked: false, warnings: [] });
  },
);

test('a random value is masked, and a setting is not', () => {
  for (const value of ['hunter22', 'qZxTwPkLmRvB', 'xkqvbnwzjhdtrpfmcyga', 'qwzk jxvb mplf tnhd'])
    expect(start('API_KEY', value).isMasked).toBe(true);
  expect(start('TOKENIZER', 'whitespace')).toEqual({
    isMasked: false,
    warnings: [expect.stringContaining('not masked')],
  });
});

test("a proxy's password that is a word is masked only in its URL", () => {
  vi.stubEnv('HTTPS_PROXY', 'http://ada:return@proxy.example:3128');
  expect(createMask([]).text('return http://ada:return@proxy.example:3128')).toBe(
    'return http://ada:[masked HTTPS_PROXY]:3128',
  );
});

test('a passphrase is masked once it is declared one, and a short word is still refused', () => {
  const phrase = 'correct horse battery staple';
  expect(() => start('DB_PASSWORD', phrase)).toThrow('EXGEN_PASSPHRASES=DB_PASSWORD');
  vi.stubEnv('EXGEN_PASSPHRASES', 'DB_PASSWORD');
  expect(start('DB_PASSWORD', phrase).isMasked).toBe(true);
  expect(() => start('DB_PASSWORD', 'return')).toThrow('would damage candidates');
});
