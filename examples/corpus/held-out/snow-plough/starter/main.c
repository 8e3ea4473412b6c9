#include <stdio.h>

int main(void) {
    /* Read the events and print the report. */
    return 0;
}
