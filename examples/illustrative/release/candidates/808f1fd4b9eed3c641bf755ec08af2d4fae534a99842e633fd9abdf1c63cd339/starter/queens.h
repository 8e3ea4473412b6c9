#pragma once
#include <string>
#include <vector>

using Board = std::vector<std::string>;

// TODO: implement these functions.
inline int count_solutions(const Board&) { return 0; }
inline std::vector<int> first_solution(const Board&) { return {}; }
inline int count_placements(const Board&) { return 0; }
