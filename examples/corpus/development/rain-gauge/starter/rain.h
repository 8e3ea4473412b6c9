#ifndef RAIN_H
#define RAIN_H

#include <stdbool.h>

int longest_dry_spell(const int *rain, int days);
bool wettest_day(const int *rain, int days, int *day);
int rain_level(int millimetres);

#endif
