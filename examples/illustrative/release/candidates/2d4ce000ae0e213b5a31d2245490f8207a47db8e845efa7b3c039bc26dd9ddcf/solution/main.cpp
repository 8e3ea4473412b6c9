#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

int main() {
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<std::string> maze(rows);
    std::vector<std::vector<int>> dist(rows, std::vector<int>(cols, -1));
    std::queue<std::pair<int, int>> todo;
    for (int r = 0; r < rows; r++) {
        std::cin >> maze[r];
        for (int c = 0; c < cols; c++) {
            if (maze[r][c] == 'S') {
                dist[r][c] = 0;
                todo.push({r, c});
            }
        }
    }
    const int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
    while (!todo.empty()) {
        auto [r, c] = todo.front();
        todo.pop();
        if (maze[r][c] == 'E') {
            std::cout << dist[r][c] << '\n';
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int y = r + dr[d], x = c + dc[d];
            if (y < 0 || y >= rows || x < 0 || x >= cols) continue;
            if (maze[y][x] == '#' || dist[y][x] != -1) continue;
            dist[y][x] = dist[r][c] + 1;
            todo.push({y, x});
        }
    }
    std::cout << "-1\n";
}
