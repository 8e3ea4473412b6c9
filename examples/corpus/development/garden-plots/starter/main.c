#include <stdio.h>

/* TODO: define a struct for a plot. */

int main(void)
{
    /* TODO: read the plots and print the best one. */
    return 0;
}
