#include "audio.h"

int clip(int *samples, int count, int limit) {
    /* TODO */
    return 0;
}

int peak(const int *samples, int count) {
    /* TODO */
    return 0;
}
