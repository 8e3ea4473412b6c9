import { isLeapYear } from './leap-year.js';

test('an odd year', () => expect(isLeapYear(2023)).toBe(false));
test('an even year that 4 does not divide', () => expect(isLeapYear(2022)).toBe(false));
test('a year that 4 divides', () => expect(isLeapYear(2024)).toBe(true));
test('a century', () => expect(isLeapYear(1900)).toBe(false));
test('a fourth century', () => expect(isLeapYear(2000)).toBe(true));
