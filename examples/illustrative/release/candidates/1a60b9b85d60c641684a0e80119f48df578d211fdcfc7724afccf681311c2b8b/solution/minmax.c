#include "minmax.h"

void min_max(const int values[], int count, int *min, int *max) {
    if (count == 0) return;
    *min = values[0];
    *max = values[0];
    for (int i = 1; i < count; i++) {
        if (values[i] < *min) *min = values[i];
        if (values[i] > *max) *max = values[i];
    }
}
