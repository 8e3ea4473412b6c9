#pragma once

inline int digit_sum(int n) {
    if (n == 0) return 0;
    return n % 10 + digit_sum(n / 10);
}

inline int digital_root(int n) {
    if (n < 10) return n;
    return digital_root(digit_sum(n));
}
