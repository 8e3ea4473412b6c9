const { StampCard, GoldCard } = require('./card');

describe('StampCard', () => {
  let card;

  beforeEach(() => {
    card = new StampCard();
  });

  it('gives a stamp for every full 300 cents', () => {
    expect(card.stampsFor(299)).toBe(0);
    expect(card.stampsFor(300)).toBe(1);
    expect(card.stampsFor(1400)).toBe(4);
  });

  it('adds up purchases', () => {
    expect(card.buy(0)).toBe(0);
    expect(card.buy(600)).toBe(2);
    expect(card.buy(950)).toBe(5);
  });

  it('refuses a negative amount', () => {
    expect(() => card.buy(-1)).toThrow(RangeError);
  });

  it('keeps seven stamps', () => {
    card.buy(2100);
    expect(card.redeem()).toBe(false);
    expect(card.buy(0)).toBe(7);
  });

  it('redeems eight stamps at a time', () => {
    card.buy(4800);
    expect(card.redeem()).toBe(true);
    expect(card.redeem()).toBe(true);
    expect(card.buy(0)).toBe(0);
  });
});

describe('GoldCard', () => {
  it('earns a bonus from 1000 cents', () => {
    expect(new GoldCard().buy(999)).toBe(3);
    expect(new GoldCard().buy(1000)).toBe(5);
  });

  it('redeems like any card', () => {
    const gold = new GoldCard();
    expect(gold).toBeInstanceOf(StampCard);
    gold.buy(1800);
    expect(gold.redeem()).toBe(true);
  });
});
