#include <limits.h>
#include "text.h"

size_t text_copy(char *dst, const char *src, size_t size) {
    const char *p = src;
    char *d = dst;
    for (; *p; p++)
        if ((size_t)(d - dst) + 1 < size) *d++ = *p;
    *d = '\0';
    return (size_t)(p - src);
}

void text_trim(char *s) {
    const char *p = s;
    char *end = s;
    while (*p == ' ' || *p == '\t') p++;
    for (; *p; p++) {
        *s++ = *p;
        if (*p != ' ' && *p != '\t') end = s;
    }
    *end = '\0';
}

int text_compare(const char *a, const char *b) {
    for (;; a++, b++) {
        int x = *a, y = *b;
        if (x >= 'A' && x <= 'Z') x += 'a' - 'A';
        if (y >= 'A' && y <= 'Z') y += 'a' - 'A';
        if (x != y || !x) return x - y;
    }
}

size_t text_count(const char *s, const char *sub) {
    size_t n = 0;
    if (!*sub) return 0;
    while (*s) {
        const char *p = s, *q = sub;
        while (*q && *p == *q) { p++; q++; }
        if (!*q) n++;
        s++;
    }
    return n;
}

ParseResult text_parse(const char *s, int *out) {
    int negative = *s == '-', value = 0;
    s += negative || *s == '+';
    const char *p = s;
    do {
        if ((unsigned)(*p - '0') > 9) return PARSE_JUNK;
    } while (*++p);
    for (; *s; s++) {
        if (value < (INT_MIN + (*s - '0')) / 10) return PARSE_OVERFLOW;
        value = value * 10 - (*s - '0');
    }
    if (!negative && value == INT_MIN) return PARSE_OVERFLOW;
    *out = negative ? value : -value;
    return PARSE_OK;
}
