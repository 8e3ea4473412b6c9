#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string line;
    std::getline(std::cin, line);
    const std::string left = "([{", right = ")]}";
    std::vector<std::size_t> stack; // 未闭合左括号的下标
    for (std::size_t i = 0; i < line.size(); i++) {
        std::size_t kind = right.find(line[i]);
        if (left.find(line[i]) != std::string::npos) {
            stack.push_back(i);
        } else if (kind != std::string::npos) {
            if (stack.empty() || line[stack.back()] != left[kind]) {
                std::cout << i + 1 << '\n';
                return 0;
            }
            stack.pop_back();
        }
    }
    if (stack.empty()) std::cout << "OK\n";
    else std::cout << stack.front() + 1 << '\n';
}
