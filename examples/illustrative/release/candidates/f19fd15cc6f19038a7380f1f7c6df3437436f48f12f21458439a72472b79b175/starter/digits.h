#pragma once

inline int digit_sum(int n) {
    return n; // TODO
}

inline int digital_root(int n) {
    return n; // TODO
}
