#pragma once

// TODO: add the data members and complete the functions.
class Fraction {
public:
    Fraction(int, int) {}
    int numerator() const { return 0; }
    int denominator() const { return 1; }
    Fraction operator+(const Fraction&) const { return *this; }
    Fraction operator*(const Fraction&) const { return *this; }
    bool operator==(const Fraction&) const { return false; }
    bool operator<(const Fraction&) const { return false; }
};
