#include <doctest/doctest.h>
#include "queens.h"

static Board blank(int n) { return Board(n, std::string(n, '.')); }
static Board corners(int n) {
    Board b = blank(n);
    b[0][0] = b[0][n - 1] = b[n - 1][0] = b[n - 1][n - 1] = 'x';
    return b;
}
static void expect(const Board& b, int solutions, std::vector<int> first, int placements) {
    CHECK(count_solutions(b) == solutions);
    CHECK(first_solution(b) == first);
    CHECK(count_placements(b) == placements);
}
// An independent count for the 8 by 8 board without corners.
static int corner_nodes(int row, int cols, int left, int right) {
    if (row == 8) return 0;
    int blocked = cols | left | right | (row == 0 || row == 7 ? 0x81 : 0), total = 0;
    for (int bit = 1; bit < 256; bit <<= 1)
        if (!(blocked & bit)) total += 1 + corner_nodes(row + 1, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    return total;
}

TEST_CASE("one free square") { expect(blank(1), 1, {0}, 1); }
TEST_CASE("one hole") { expect(Board{"x"}, 0, {}, 0); }
TEST_CASE("one queen") { expect(Board{"Q"}, 1, {0}, 0); }
TEST_CASE("three") { expect(blank(3), 0, {}, 5); }
TEST_CASE("four") { expect(blank(4), 2, {1, 3, 0, 2}, 16); }
TEST_CASE("same row") { expect({"QxQ.", "....", "....", "...."}, 0, {}, 0); }
TEST_CASE("same column") { expect({"....", "Q...", "x...", "Q..."}, 0, {}, 0); }
TEST_CASE("same diagonal") { expect({"....", "Q...", ".x..", "..Q."}, 0, {}, 0); }
TEST_CASE("eight") { expect(blank(8), 92, {0, 4, 7, 5, 2, 6, 1, 3}, 2056); }
TEST_CASE("six without corners") { expect(corners(6), 4, {1, 3, 5, 0, 2, 4}, 108); }
TEST_CASE("seven with a queen") {
    Board b = blank(7);
    for (int i = 0; i < 7; ++i) b[i][i] = 'x';
    b[3][1] = 'Q';
    expect(b, 1, {3, 6, 4, 1, 5, 0, 2}, 44);
}
TEST_CASE("eight without corners") {
    expect(corners(8), 76, {1, 3, 5, 7, 2, 0, 6, 4}, corner_nodes(0, 0, 0, 0));
}
