#include "minmax.h"

void min_max(const int values[], int count, int *min, int *max) {
    /* TODO */
}
