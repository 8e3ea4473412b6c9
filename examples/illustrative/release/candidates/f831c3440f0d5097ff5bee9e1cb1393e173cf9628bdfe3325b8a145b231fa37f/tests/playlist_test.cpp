#include <doctest/doctest.h>
#include <string>
#include "playlist.h"

static void load(Playlist& p, const std::string& letters) {
    for (char c : letters) p.add(std::string(1, c));
}
static std::string songs(Playlist& p) {
    std::string s;
    for (std::size_t i = 0; i < p.size(); ++i) s += p.at(i) + ";";
    return s;
}

TEST_CASE("a copy is complete and independent") {
    Playlist a;
    load(a, "abc");
    Playlist b(a);
    REQUIRE(songs(b) == "a;b;c;");
    b.at(0) = "z";
    CHECK(songs(a) == "a;b;c;");
}
TEST_CASE("assignment replaces and is independent") {
    Playlist a, b;
    load(a, "ab");
    load(b, "xyz");
    CHECK(&(b = a) == &b);
    REQUIRE(songs(b) == "a;b;");
    b.at(0) = "z";
    CHECK(songs(a) == "a;b;");
}
TEST_CASE("self assignment") {
    Playlist a;
    load(a, "ab");
    Playlist& same = a;
    CHECK(&(a = same) == &a);
    CHECK(songs(a) == "a;b;");
}
TEST_CASE("empty source") {
    Playlist a, b;
    Playlist c(a);
    CHECK(songs(c) == "");
    load(b, "x");
    b = a;
    b.add("y");
    CHECK(songs(b) == "y;");
}
