#include <stdio.h>

int main(void) {
    int depth[101] = {0};
    int sections, events;
    if (scanf("%d %d", &sections, &events) != 2)
        return 1;
    while (events-- > 0) {
        char kind;
        int a, b, fall = 0;
        if (scanf(" %c %d %d", &kind, &a, &b) != 3)
            return 1;
        if (kind == 'S' && scanf("%d", &fall) != 1)
            return 1;
        int low = a < b ? a : b, high = a < b ? b : a;
        for (int i = low; i <= high; i++) {
            depth[i] += fall;
            if (kind == 'P' && depth[i] > 2)
                depth[i] = 2;
        }
    }
    int total = 0;
    for (int i = 1; i <= sections; i++) {
        printf("%d%c", depth[i], i < sections ? ' ' : '\n');
        total += depth[i];
    }
    printf("mean: %.2f\n", (double)total / sections);
    return 0;
}
