/* What the generated calls need: the usual headers, and a way to report a value of any type. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A call that is short hand for something else must not compile by chance. */
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wimplicit-int"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"

enum exgen_sort { EXGEN_OTHER, EXGEN_BOOL, EXGEN_CHAR, EXGEN_SIGNED, EXGEN_UNSIGNED, EXGEN_REAL, EXGEN_TEXT };

/* The sort, the size of one item, and whether the value points at its items. */
struct exgen_type {
  enum exgen_sort sort;
  size_t size;
  bool is_pointer;
};

void exgen_calls(void);
void exgen_begin(int task);
void exgen_gave(const void *value, struct exgen_type type, int items);
void exgen_end(void);

#define EXGEN_TYPE(sort, type, is_pointer) ((struct exgen_type){EXGEN_##sort, sizeof(type), is_pointer})
#define EXGEN_CASES(sort, type) \
  type: EXGEN_TYPE(sort, type, false), type *: EXGEN_TYPE(sort, type, true), type const *: EXGEN_TYPE(sort, type, true)
#define EXGEN_INTEGERS(type) EXGEN_CASES(SIGNED, signed type), EXGEN_CASES(UNSIGNED, unsigned type)
#define EXGEN_POINTER_CLASS 5

#define EXGEN_GAVE(value, items) \
  exgen_gave(&value, _Generic(value, \
    EXGEN_INTEGERS(char), EXGEN_INTEGERS(short), EXGEN_INTEGERS(int), EXGEN_INTEGERS(long), EXGEN_INTEGERS(long long), \
    EXGEN_CASES(BOOL, bool), EXGEN_CASES(REAL, float), EXGEN_CASES(REAL, double), \
    EXGEN_CASES(TEXT, char *), EXGEN_CASES(TEXT, const char *), char: EXGEN_TYPE(CHAR, char, false), \
    default: EXGEN_TYPE(OTHER, char, __builtin_classify_type(value) == EXGEN_POINTER_CLASS)), items)
