#pragma once
#include <numeric>
#include <stdexcept>

class Fraction {
public:
    Fraction(int numerator, int denominator) {
        if (denominator == 0) throw std::invalid_argument("zero denominator");
        int g = std::gcd(numerator, denominator);
        if (denominator < 0) g = -g;
        n = numerator / g;
        d = denominator / g;
    }
    int numerator() const { return n; }
    int denominator() const { return d; }
    Fraction operator+(const Fraction& o) const { return Fraction(n * o.d + o.n * d, d * o.d); }
    Fraction operator*(const Fraction& o) const { return Fraction(n * o.n, d * o.d); }
    bool operator==(const Fraction& o) const { return n == o.n && d == o.d; }
    bool operator<(const Fraction& o) const { return n * o.d < o.n * d; }

private:
    int n, d;
};
