#include "postage.hpp"

int postage(int grams) {
    return 0;
}
