#include "rising.h"

int longest_rise(const std::vector<int>& temps) {
    int best = 0, run = 0;
    for (std::size_t i = 0; i < temps.size(); i++) {
        if (i > 0 && temps[i] > temps[i - 1]) run++;
        else run = 1;
        if (run > best) best = run;
    }
    return best;
}
