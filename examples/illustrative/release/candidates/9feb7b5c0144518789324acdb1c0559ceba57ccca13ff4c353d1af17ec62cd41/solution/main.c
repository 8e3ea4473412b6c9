#include <stdio.h>

int main(void) {
    int reading, sum = 0, count = 0;
    while (scanf("%d", &reading) == 1 && reading != 99999) {
        if (reading >= 0) {
            sum += reading;
            count++;
        }
    }
    if (count == 0) {
        printf("No data\n");
    } else {
        printf("%.2f\n", (double)sum / count);
    }
    return 0;
}
