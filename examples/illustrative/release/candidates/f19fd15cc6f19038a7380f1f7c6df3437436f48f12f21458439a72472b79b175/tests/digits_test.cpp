#include <doctest/doctest.h>
#include "digits.h"

TEST_CASE("single digits") {
    for (int n = 0; n < 10; ++n) {
        CHECK(digit_sum(n) == n);
        CHECK(digital_root(n) == n);
    }
}
TEST_CASE("sums") {
    CHECK(digit_sum(10) == 1);
    CHECK(digit_sum(493) == 16);
    CHECK(digit_sum(2147483647) == 46);
}
TEST_CASE("roots") {
    CHECK(digital_root(10) == 1);
    CHECK(digital_root(493) == 7);
    CHECK(digital_root(99) == 9);
    CHECK(digital_root(199) == 1);
}
