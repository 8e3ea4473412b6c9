#include "audio.h"

#include <stdlib.h>

int clip(int *samples, int count, int limit) {
    int changed = 0;
    for (int i = 0; i < count; i++) {
        if (samples[i] > limit) {
            samples[i] = limit;
            changed++;
        } else if (samples[i] < -limit) {
            samples[i] = -limit;
            changed++;
        }
    }
    return changed;
}

int peak(const int *samples, int count) {
    int loudest = 0;
    for (int i = 0; i < count; i++) {
        if (abs(samples[i]) > loudest) {
            loudest = abs(samples[i]);
        }
    }
    return loudest;
}
