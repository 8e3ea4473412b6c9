#include <iostream>

int main() {
    // TODO: read the maze and print the answer.
}
