#pragma once
#include <string>
#include <vector>

// TODO: add the table and complete the methods.
class StringSet {
public:
    void insert(const std::string&) {}
    void erase(const std::string&) {}
    bool contains(const std::string&) const { return false; }
    std::string dump() const { return ""; }
};
