import { describe, expect, it } from 'vitest';
import { busyMinutes, merge, overlaps } from '../src/bookings';

const slot = (start: number, end: number) => ({ start, end });

describe('overlaps', () => {
  it('sees a shared minute', () => {
    expect(overlaps(slot(0, 31), slot(30, 60))).toBe(true);
    expect(overlaps(slot(10, 20), slot(0, 60))).toBe(true);
  });

  it('lets slots touch', () => {
    expect(overlaps(slot(0, 30), slot(30, 60))).toBe(false);
    expect(overlaps(slot(30, 60), slot(0, 30))).toBe(false);
  });
});

describe('merge', () => {
  it('sorts slots that stay apart', () => {
    expect(merge([slot(100, 120), slot(9, 20), slot(21, 30)])).toEqual([slot(9, 20), slot(21, 30), slot(100, 120)]);
  });

  it('joins slots that touch, overlap or lie inside another', () => {
    const slots = [slot(0, 5), slot(10, 30), slot(30, 60), slot(50, 90), slot(55, 70)];
    expect(merge(slots)).toEqual([slot(0, 5), slot(10, 90)]);
  });

  it('leaves its argument alone', () => {
    const slots = [slot(20, 60), slot(0, 30)];
    merge(slots);
    expect(slots).toEqual([slot(20, 60), slot(0, 30)]);
  });
});

describe('busyMinutes', () => {
  it('counts each minute once', () => {
    expect(busyMinutes([slot(10, 45), slot(30, 60), slot(100, 105)])).toBe(55);
  });

  it('is zero without bookings', () => {
    expect(busyMinutes([])).toBe(0);
  });
});
