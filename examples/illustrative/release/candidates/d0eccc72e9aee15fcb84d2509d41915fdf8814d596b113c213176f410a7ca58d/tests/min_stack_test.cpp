#include <doctest/doctest.h>
#include <stdexcept>
#include <string>
#include "min_stack.h"

TEST_CASE("empty and emptied stacks throw") {
    MinStack<int> s;
    for (int i = 0; i < 2; i++) {
        CHECK_THROWS_AS(s.pop(), std::out_of_range);
        CHECK_THROWS_AS(s.top(), std::out_of_range);
        CHECK_THROWS_AS(s.min(), std::out_of_range);
        s.push(1);
        s.pop();
    }
}

TEST_CASE("minimum pushed twice") {
    MinStack<int> s;
    s.push(2); s.push(1); s.push(1);
    s.pop();
    CHECK(s.min() == 1);
    s.pop();
    CHECK(s.min() == 2);
}

TEST_CASE("strings") {
    MinStack<std::string> s;
    s.push("fig"); s.push("apple"); s.push("pear");
    const auto& view = s;
    CHECK(view.top() == "pear");
    CHECK(view.min() == "apple");
    s.pop();
    CHECK(s.top() == "apple");
    s.pop();
    CHECK(s.min() == "fig");
}

static long comparisons;
struct Counted {
    int n;
    bool operator<(const Counted& other) const { ++comparisons; return n < other.n; }
};

TEST_CASE("no searching") {
    comparisons = 0;
    MinStack<Counted> s;
    for (int i = 2000; i > 0; i--) s.push(Counted{i});
    for (int i = 1; i <= 2000; i++) {
        REQUIRE(s.min().n == i);
        s.pop();
    }
    CHECK(comparisons < 20000);
}
