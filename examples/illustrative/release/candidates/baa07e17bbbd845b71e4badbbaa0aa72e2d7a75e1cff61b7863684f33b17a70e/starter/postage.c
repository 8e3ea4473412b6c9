#include "postage.h"

int postage(int grams) {
    return 0;
}
