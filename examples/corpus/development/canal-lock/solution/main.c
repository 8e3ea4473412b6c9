#include <stdio.h>

int main(void) {
    int volume, high = 0, turns = 0, fillings = 0;
    char boat;
    if (scanf("%d", &volume) != 1)
        return 1;
    while (scanf(" %c", &boat) == 1) {
        if (boat == 'U') {
            if (high)
                turns++;
            fillings++;
            high = 1;
        } else if (boat == 'D') {
            if (!high) {
                turns++;
                fillings++;
            }
            high = 0;
        }
    }
    printf("turns: %d\nlitres: %d\n", turns, fillings * volume);
    return 0;
}
