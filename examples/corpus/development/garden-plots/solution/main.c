#include <stdio.h>

struct plot {
    char name[16];
    int width;
    int length;
};

static int area(struct plot p)
{
    return p.width * p.length;
}

static int fence(struct plot p)
{
    return 2 * (p.width + p.length);
}

int main(void)
{
    int count;
    scanf("%d", &count);
    if (count == 0) {
        puts("no plots");
        return 0;
    }
    struct plot best = {0};
    for (int i = 0; i < count; i++) {
        struct plot next;
        scanf("%15s %d %d", next.name, &next.width, &next.length);
        if (area(next) > area(best) || (area(next) == area(best) && fence(next) < fence(best)))
            best = next;
    }
    printf("%s: area %d, fence %d\n", best.name, area(best), fence(best));
    return 0;
}
