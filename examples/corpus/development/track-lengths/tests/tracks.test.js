import { formatLength, parseLength, totalLength } from './tracks.js';

describe('parseLength', () => {
  test('reads minutes and seconds', () => {
    expect(parseLength('3:07')).toBe(187);
    expect(parseLength('0:00')).toBe(0);
    expect(parseLength('75:59')).toBe(4559);
  });

  test.each(['3:7', '3:60', ':30', 'a3:07', '3:071', ''])('refuses "%s"', (text) => {
    expect(parseLength(text)).toBeNull();
  });
});

describe('formatLength', () => {
  test('pads the seconds', () => {
    expect(formatLength(65)).toBe('1:05');
    expect(formatLength(0)).toBe('0:00');
  });

  test('starts a new minute at 60 seconds', () => {
    expect(formatLength(59)).toBe('0:59');
    expect(formatLength(60)).toBe('1:00');
  });

  test('has no hours', () => {
    expect(formatLength(3725)).toBe('62:05');
  });
});

describe('totalLength', () => {
  test('adds tracks', () => {
    expect(totalLength(['2:45', '1:30', '0:50'])).toBe('5:05');
  });

  test('skips invalid entries', () => {
    expect(totalLength(['live', '1:30'])).toBe('1:30');
  });

  test('gives zero for an empty playlist', () => {
    expect(totalLength([])).toBe('0:00');
  });
});
