#include <stdio.h>

int main(void) {
    /* Read the boats and print the summary. */
    return 0;
}
