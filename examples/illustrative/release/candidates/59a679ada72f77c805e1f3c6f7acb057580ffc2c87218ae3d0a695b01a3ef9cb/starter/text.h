#ifndef TEXT_H
#define TEXT_H
#include <stddef.h>

typedef enum { PARSE_OK, PARSE_JUNK, PARSE_OVERFLOW } ParseResult;

size_t text_copy(char *dst, const char *src, size_t size);
void text_trim(char *s);
int text_compare(const char *a, const char *b);
size_t text_count(const char *s, const char *sub);
ParseResult text_parse(const char *s, int *out);
#endif
