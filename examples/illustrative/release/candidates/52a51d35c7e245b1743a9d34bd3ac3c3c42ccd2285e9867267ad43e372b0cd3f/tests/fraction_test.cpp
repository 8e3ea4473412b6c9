#include <doctest/doctest.h>
#include <stdexcept>
#include "fraction.h"

using F = const Fraction;
static void expect(F& f, int n, int d) {
    CHECK(f.numerator() == n);
    CHECK(f.denominator() == d);
}

TEST_CASE("normal form") {
    expect(F(6, 8), 3, 4);
    expect(F(2, -4), -1, 2);
    expect(F(-3, -1), 3, 1);
    expect(F(0, -5), 0, 1);
}
TEST_CASE("zero denominator") {
    CHECK_THROWS_AS(Fraction(1, 0), std::invalid_argument);
    CHECK_THROWS_AS(Fraction(0, 0), std::invalid_argument);
}
TEST_CASE("sum") {
    expect(F(1, 2) + F(1, 6), 2, 3);
    expect(F(2, 3) + F(-3, 4), -1, 12);
}
TEST_CASE("product") { expect(F(2, 3) * F(-9, 4), -3, 2); }
TEST_CASE("equality") {
    CHECK((F(1, 2) == F(2, 4)));
    CHECK_FALSE((F(1, 2) == F(1, 3)));
    CHECK_FALSE((F(1, 3) == F(2, 3)));
}
TEST_CASE("order") {
    CHECK((F(3, 7) < F(1, 2)));
    CHECK((F(1, -2) < F(-1, 3)));
    CHECK_FALSE((F(2, 3) < F(3, 5)));
    CHECK_FALSE((F(1, 2) < F(2, 4)));
}
