#include <stdio.h>

int main(void) {
    /* TODO: read the jobs, simulate, and print the results. */
    return 0;
}
