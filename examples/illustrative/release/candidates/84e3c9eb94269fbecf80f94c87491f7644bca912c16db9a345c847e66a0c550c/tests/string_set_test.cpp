#include <doctest/doctest.h>
#include <algorithm>
#include <string>
#include <vector>
#include "string_set.h"

// A lower-case letter inserts that key; an upper-case one erases it.
static std::string run(const std::string& script) {
    StringSet s;
    for (char c : script) {
        if (c >= 'a') s.insert(std::string(1, c));
        else s.erase(std::string(1, char(c + 32)));
    }
    return s.dump();
}

TEST_CASE("empty") { CHECK(run("") == "- - - - - - - -"); }
TEST_CASE("collisions") { CHECK(run("aiqy") == "y - a i - q - -"); }
TEST_CASE("tombstone") { CHECK(run("aiA") == "- - # i - - - -"); }
TEST_CASE("absent erase") { CHECK(run("aI") == "- - a - - - - -"); }
TEST_CASE("first tombstone") { CHECK(run("aiAIq") == "- - q # - - - -"); }
TEST_CASE("present behind a tombstone") { CHECK(run("aiAi") == "- - # i - - - -"); }
TEST_CASE("exactly five eighths") { CHECK(run("abcde") == "- - a b c d e -"); }
TEST_CASE("doubling") { CHECK(run("abcdef") == "- - - - - - - - - - a b c d e f"); }
TEST_CASE("doubling with five keys") { CHECK(run("abcdeAf") == "- - - - - - - - - - - b c d e f"); }
TEST_CASE("same capacity") { CHECK(run("abcdeABf") == "- - - - c d e f"); }
TEST_CASE("planets") {
    StringSet s;
    for (auto k : {"mercury", "venus", "earth", "mars", "jupiter"}) s.insert(k);
    CHECK(s.dump() == "venus - - mars jupiter mercury - earth");
    s.erase("venus");
    for (auto k : {"saturn", "uranus", "neptune", "pluto"}) s.insert(k);
    CHECK(s.dump() == "uranus - earth mars - - - - neptune - - jupiter - mercury pluto saturn");
}
TEST_CASE("contains") {
    StringSet s;
    s.insert("a");
    s.insert("i");
    s.erase("a");
    CHECK(s.contains("i"));
    CHECK_FALSE(s.contains("a"));
    CHECK_FALSE(s.contains("q"));
}
TEST_CASE("long run") {
    StringSet s;
    std::vector<std::string> model(8, "-");
    auto place = [&](const std::string& k) {
        std::size_t p = ((217 + k[0]) * 31 + k[1]) % 1009 % model.size();
        for (std::size_t step = 1; model[p].size() == 2; ++step) p = (p + step) % model.size();
        model[p] = k;
    };
    std::string previous = "zz";
    for (char a = 'a'; a <= 'd'; ++a) {
        for (char b = 'a'; b <= 'z'; ++b) {
            std::string key{a, b};
            s.insert(key);
            place(key);
            std::size_t n = model.size();
            std::size_t used = n - std::count(model.begin(), model.end(), "-");
            std::size_t keys = used - std::count(model.begin(), model.end(), "#");
            if (used * 8 > n * 5) {
                auto old = model;
                model.assign(keys * 2 > n ? 2 * n : n, "-");
                for (auto& k : old) if (k.size() == 2) place(k);
            }
            if (std::string("aeiou").find(previous[1]) != std::string::npos) {
                s.erase(previous);
                *std::find(model.begin(), model.end(), previous) = "#";
            }
            previous = key;
        }
    }
    std::string expected;
    for (auto& k : model) expected += " " + k;
    CHECK(s.dump() == expected.substr(1));
}
