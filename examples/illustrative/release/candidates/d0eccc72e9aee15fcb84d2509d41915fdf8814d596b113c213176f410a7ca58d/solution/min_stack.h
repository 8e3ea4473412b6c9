#pragma once
#include <stack>
#include <stdexcept>

template <typename T>
class MinStack {
public:
    void push(const T& value) {
        entries.push(Entry{value, entries.empty() || value < min() ? value : min()});
    }
    void pop() { check(); entries.pop(); }
    const T& top() const { check(); return entries.top().value; }
    const T& min() const { check(); return entries.top().least; }

private:
    struct Entry { T value; T least; };
    std::stack<Entry> entries;

    void check() const {
        if (entries.empty()) throw std::out_of_range("empty stack");
    }
};
