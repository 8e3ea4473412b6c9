#include <string.h>
#include "words.h"

static void reverse(char *begin, char *end) {
    while (end - begin > 1) {
        char c = *begin;
        *begin++ = *--end;
        *end = c;
    }
}

void reverse_words(char *s) {
    reverse(s, s + strlen(s));
    while (*s) {
        char *word = s;
        while (*s && *s != ' ') s++;
        reverse(word, s);
        if (*s) s++;
    }
}
