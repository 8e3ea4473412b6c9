#pragma once
#include <cstdlib>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

struct QueenSearch {
    Board board;
    int n, solutions = 0, placements = 0;
    std::vector<int> columns, first;

    explicit QueenSearch(const Board& b) : board(b), n(int(b.size())), columns(b.size(), -1) {
        for (int r = 0; r < n; ++r)
            for (int c = 0; c < n; ++c)
                if (board[r][c] == 'Q') {
                    if (columns[r] != -1 || attacked(r, c)) return;
                    columns[r] = c;
                }
        search(0);
    }

    bool attacked(int row, int col) const {
        for (int r = 0; r < n; ++r)
            if (columns[r] != -1 && (columns[r] == col || std::abs(columns[r] - col) == std::abs(r - row)))
                return true;
        return false;
    }

    void search(int row) {
        if (row == n) {
            if (solutions++ == 0) first = columns;
            return;
        }
        if (columns[row] != -1) return search(row + 1);
        for (int c = 0; c < n; ++c) {
            if (board[row][c] != '.' || attacked(row, c)) continue;
            columns[row] = c;
            ++placements;
            search(row + 1);
            columns[row] = -1;
        }
    }
};

inline int count_solutions(const Board& board) { return QueenSearch(board).solutions; }
inline std::vector<int> first_solution(const Board& board) { return QueenSearch(board).first; }
inline int count_placements(const Board& board) { return QueenSearch(board).placements; }
