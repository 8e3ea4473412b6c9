#include <doctest/doctest.h>
#include "rising.h"

TEST_CASE("empty") { CHECK(longest_rise({}) == 0); }
TEST_CASE("one day") { CHECK(longest_rise({4}) == 1); }
TEST_CASE("falling") { CHECK(longest_rise({3, 2, 1}) == 1); }
TEST_CASE("equal days break a run") { CHECK(longest_rise({1, 2, 2, 3}) == 2); }
TEST_CASE("at the start") { CHECK(longest_rise({-5, -3, 0, -1, 2}) == 3); }
TEST_CASE("in the middle") { CHECK(longest_rise({5, 1, 2, 4, 3}) == 3); }
TEST_CASE("at the end") { CHECK(longest_rise({1, 2, 0, 3, 4, 5}) == 4); }
