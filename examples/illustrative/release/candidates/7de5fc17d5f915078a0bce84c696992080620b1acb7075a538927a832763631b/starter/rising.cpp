#include "rising.h"

int longest_rise(const std::vector<int>& temps) {
    return 0; // TODO
}
