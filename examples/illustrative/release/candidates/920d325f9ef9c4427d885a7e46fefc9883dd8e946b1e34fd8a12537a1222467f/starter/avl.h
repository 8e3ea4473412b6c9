#pragma once
#include <memory>
#include <string>

class AvlTree {
public:
    bool insert(int key) { return false; }   // TODO
    bool erase(int key) { return false; }    // TODO
    std::string shape() const { return ""; } // TODO
    int rotations() const { return 0; }      // TODO
};
