#include <doctest/doctest.h>

#include "postage.hpp"

TEST_CASE("lightest") { CHECK(postage(1) == 3); }
TEST_CASE("last letter") { CHECK(postage(100) == 3); }
TEST_CASE("first packet") { CHECK(postage(101) == 5); }
TEST_CASE("last packet") { CHECK(postage(2000) == 5); }
TEST_CASE("first parcel") { CHECK(postage(2001) == 9); }
TEST_CASE("heaviest") { CHECK(postage(30000) == 9); }
