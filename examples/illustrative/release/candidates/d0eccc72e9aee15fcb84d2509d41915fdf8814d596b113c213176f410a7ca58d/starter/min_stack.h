#pragma once
#include <stdexcept>

template <typename T>
class MinStack {
public:
    void push(const T&) { throw std::logic_error("TODO"); }
    void pop() { throw std::logic_error("TODO"); }
    const T& top() const { throw std::logic_error("TODO"); }
    const T& min() const { throw std::logic_error("TODO"); }
};
