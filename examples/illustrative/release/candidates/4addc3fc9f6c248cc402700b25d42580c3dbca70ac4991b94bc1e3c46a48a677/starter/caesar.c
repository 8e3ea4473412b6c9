#include "caesar.h"

void caesar(char text[], int shift) {
    /* TODO */
}
