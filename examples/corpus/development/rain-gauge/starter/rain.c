#include "rain.h"

int longest_dry_spell(const int *rain, int days)
{
    /* TODO */
    return -1;
}

bool wettest_day(const int *rain, int days, int *day)
{
    /* TODO */
    return false;
}

int rain_level(int millimetres)
{
    /* TODO */
    return -1;
}
