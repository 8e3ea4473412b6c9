#include "unity.h"

#include <setjmp.h>
#include <string.h>

static const char *test_file, *test_name;
static int failed, has_left;
static jmp_buf leave;

void UnityBegin(const char *file) {
  test_file = file;
  failed = 0;
}

int UnityEnd(void) { return failed; }

void UnityDefaultTestRun(void (*function)(void), const char *name, int line) {
  test_name = name;
  has_left = 0;
  if (!setjmp(leave)) {
    setUp();
    function();
  }
  if (!setjmp(leave)) tearDown();
  if (!has_left) printf("%s:%d:%s:PASS\n", test_file, line, name);
}

void UnityLeave(int line, const char *verdict, const char *message) {
  has_left = 1;
  failed += strcmp(verdict, "FAIL") == 0;
  printf("%s:%d:%s:%s%s%s\n", test_file, line, test_name, verdict, message ? ": " : "", message ? message : "");
  longjmp(leave, 1);
}

#define FAIL(format, ...)                                                                                     \
  do {                                                                                                        \
    char text[1024];                                                                                          \
    snprintf(text, sizeof text, format "%s%s", __VA_ARGS__, message ? ". " : "", message ? message : ""); \
    UnityLeave(line, "FAIL", text);                                                                           \
  } while (0)

/* `relation` has those of <, = and > that may stand between `actual` and `bound`. */
void UnityIntegers(int line, const char *message, intmax_t bound, const char *relation, intmax_t actual, UnityKind kind) {
  const int is_less = kind == UNITY_SIGNED ? actual < bound : (uintmax_t)actual < (uintmax_t)bound;
  if (strchr(relation, actual == bound ? '=' : is_less ? '<' : '>')) return;
  if (strcmp(relation, "=") == 0) relation = "";
  if (kind == UNITY_SIGNED) FAIL("Expected %s%jd Was %jd", relation, bound, actual);
  FAIL("Expected %s%ju Was %ju", relation, (uintmax_t)bound, (uintmax_t)actual);
}

/* A negative `delta` is relative to `expected`. */
void UnityWithin(int line, const char *message, long double delta, long double expected, long double actual) {
  if (expected == actual || (isnan(expected) && isnan(actual))) return;
  if (isfinite(expected) && fabsl(actual - expected) <= (delta < 0 ? -delta * fabsl(expected) : delta)) return;
  FAIL("Expected %.12Lg Was %.12Lg", expected, actual);
}

void UnityStrings(int line, const char *message, const char *expected, const char *actual, size_t length) {
  if (expected == actual || (expected && actual && strncmp(expected, actual, length) == 0)) return;
  FAIL("Expected '%.400s' Was '%.400s'", expected ? expected : "NULL", actual ? actual : "NULL");
}

void UnityArrays(int line, const char *message, const void *expected, const void *actual, size_t count, size_t size,
                 UnityKind kind) {
  if (count == 0 || size == 0) FAIL("%s", "There is nothing to compare");
  if (expected == actual) return;
  if (!expected || !actual) FAIL("%s", "One of the arrays is NULL");
  for (size_t at = 0; at < count; at++) {
    const void *e = (const char *)expected + at * size, *a = (const char *)actual + at * size;
    if (kind == UNITY_STRING) UnityStrings(line, message, *(char *const *)e, *(char *const *)a, SIZE_MAX);
    else if (kind == UNITY_FLOAT) UnityWithin(line, message, -1e-5L, *(const float *)e, *(const float *)a);
    else if (kind == UNITY_DOUBLE) UnityWithin(line, message, -1e-12L, *(const double *)e, *(const double *)a);
    else if (memcmp(e, a, size) != 0) FAIL("Element %zu differs", at);
  }
}
