#include <iostream>
#include <string>

int main() {
    std::string line;
    std::getline(std::cin, line);
    // TODO：判断括号是否匹配并输出结果。
}
