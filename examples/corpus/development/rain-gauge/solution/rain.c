#include "rain.h"

int longest_dry_spell(const int *rain, int days)
{
    int longest = 0;
    int current = 0;
    for (int i = 0; i < days; i++) {
        current = rain[i] == 0 ? current + 1 : 0;
        if (current > longest)
            longest = current;
    }
    return longest;
}

bool wettest_day(const int *rain, int days, int *day)
{
    if (days == 0)
        return false;
    int best = 0;
    for (int i = 1; i < days; i++) {
        if (rain[i] > rain[best])
            best = i;
    }
    *day = best;
    return true;
}

int rain_level(int millimetres)
{
    if (millimetres == 0)
        return 0;
    return millimetres <= 10 ? 1 : 2;
}
