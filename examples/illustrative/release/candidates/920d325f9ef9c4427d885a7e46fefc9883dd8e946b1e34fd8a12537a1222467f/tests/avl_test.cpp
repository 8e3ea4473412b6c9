#include <doctest/doctest.h>
#include <string>
#include <vector>
#include "avl.h"

static void check(std::vector<int> in, std::vector<int> out, std::string shape, int rotations) {
    AvlTree t;
    for (int k : in) CHECK(t.insert(k));
    for (int k : in) CHECK_FALSE(t.insert(k));
    for (int k : out) CHECK(t.erase(k));
    for (int k : out) CHECK_FALSE(t.erase(k));
    CHECK(t.shape() == shape);
    CHECK(t.rotations() == rotations);
}

TEST_CASE("emptied") { check({1}, {1}, ".", 0); }
TEST_CASE("insert LL") { check({3, 2, 1}, {}, "(1 2 3)", 1); }
TEST_CASE("insert RR") { check({1, 2, 3}, {}, "(1 2 3)", 1); }
TEST_CASE("insert LR") { check({3, 1, 2}, {}, "(1 2 3)", 2); }
TEST_CASE("insert RL") { check({1, 3, 2}, {}, "(1 2 3)", 2); }
TEST_CASE("erase LL") { check({3, 2, 4, 1}, {4}, "(1 2 3)", 1); }
TEST_CASE("erase RR") { check({2, 1, 3, 4}, {1}, "(2 3 4)", 1); }
TEST_CASE("erase LR") { check({3, 1, 4, 2}, {4}, "(1 2 3)", 2); }
TEST_CASE("erase RL") { check({2, 1, 4, 3}, {1}, "(2 3 4)", 2); }
TEST_CASE("balanced left child") { check({4, 2, 5, 1, 3}, {5}, "(1 2 (3 4 .))", 1); }
TEST_CASE("balanced right child") { check({2, 1, 4, 3, 5}, {1}, "((. 2 3) 4 5)", 1); }
TEST_CASE("predecessor") { check({5, 2, 6, 1, 4, 7, 3}, {5}, "((1 2 3) 4 (. 6 7))", 0); }
TEST_CASE("two rebalances") {
    check({8, 5, 11, 3, 7, 10, 12, 2, 4, 6, 9, 1}, {12}, "(((1 2 .) 3 4) 5 ((6 7 .) 8 (9 10 11)))", 2);
}
TEST_CASE("example") {
    check({50, 20, 80, 10, 30, 25, 27, 90, 85, 5, 7, 60, 55, 26, 28, 95, 3}, {50, 85, 90, 27},
          "((((3 5 .) 7 10) 20 (25 26 28)) 30 ((. 55 60) 80 95))", 9);
}
TEST_CASE("200 keys") {
    AvlTree squares, mirror, ascending;
    for (int i = 1; i <= 200; i++) {
        CHECK(squares.insert(i * i % 509));
        mirror.insert(-(i * i % 509));
        ascending.insert(i);
    }
    CHECK(squares.rotations() == mirror.rotations());
    CHECK(ascending.rotations() == 192);
}
