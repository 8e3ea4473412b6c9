import { greet } from './greet.js';

test('one name', () => expect(greet('Ada')).toBe('Hello, Ada!'));
test('another', () => expect(greet('Alan')).toBe('Hello, Alan!'));
