import { afterEach, describe, expect, test, vi } from 'vitest';
import { Capture } from './capture.ts';
import { createMask } from './mask.ts';

afterEach(() => vi.unstubAllEnvs());

describe('masking', () => {
  const secret = 'sk-é"12/345';
  const makeMask = () => {
    vi.stubEnv('MY_KEY', secret).stubEnv('MAX_TOKENS', '4096').stubEnv('PIN', '7311').stubEnv('MODEL', 'some-model');
    return createMask([{ env: ['MY_KEY', 'MAX_TOKENS', 'MODEL'], secrets: ['PIN'] }]);
  };

  test('by name or by declaration, in the forms that programs print', () => {
    const mask = makeMask();
    const forms = [secret, JSON.stringify(secret), encodeURIComponent(secret), '7311', '4096', 'some-model'];
    expect(forms.map(mask.text)).toEqual([
      '[masked MY_KEY]',
      '"[masked MY_KEY]"',
      '[masked MY_KEY]',
      '[masked PIN]',
      '4096',
      'some-model',
    ]);
    expect(mask.value({ [secret]: [secret, 7311] })).toEqual({ '[masked MY_KEY]': ['[masked MY_KEY]', 7311] });
    expect(mask.exempt).toEqual(['MAX_TOKENS']);
  });

  test('binary data around a secret is unharmed', () => {
    const around = (text) => Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(text), Buffer.from([0x80])]);
    expect(makeMask().bytes(around(secret))).toEqual(around('[masked MY_KEY]'));
  });

  test('no half of a secret survives the cut of a long log', () => {
    const capture = new Capture(100);
    capture.add(Buffer.from(`${'a'.repeat(42)}${secret}${'b'.repeat(500)}${secret}${'c'.repeat(44)}`));
    expect(capture.text(makeMask())).toMatch(/^a+\n\[.*\]\nc+$/);
  });
});
