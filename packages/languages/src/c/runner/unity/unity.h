/* For exercises that do not bring Unity: its common assertions, under the same names. Written for exgen. */
#ifndef EXGEN_UNITY_H
#define EXGEN_UNITY_H
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { UNITY_SIGNED, UNITY_UNSIGNED, UNITY_FLOAT, UNITY_DOUBLE, UNITY_STRING, UNITY_BYTES } UnityKind;

void setUp(void);
void tearDown(void);
void UnityBegin(const char *file);
int UnityEnd(void);
void UnityDefaultTestRun(void (*function)(void), const char *name, int line);
void UnityLeave(int line, const char *verdict, const char *message);
void UnityIntegers(int line, const char *message, intmax_t bound, const char *relation, intmax_t actual, UnityKind kind);
void UnityWithin(int line, const char *message, long double delta, long double expected, long double actual);
void UnityStrings(int line, const char *message, const char *expected, const char *actual, size_t length);
void UnityArrays(int line, const char *message, const void *expected, const void *actual, size_t count, size_t size,
                 UnityKind kind);

#define UNITY_BEGIN() UnityBegin(__FILE__)
#define UNITY_END() UnityEnd()
#define RUN_TEST(function) UnityDefaultTestRun(function, #function, __LINE__)

#define TEST_PASS() UnityLeave(__LINE__, "PASS", NULL)
#define TEST_PASS_MESSAGE(m) UnityLeave(__LINE__, "PASS", m)
#define TEST_FAIL() UnityLeave(__LINE__, "FAIL", NULL)
#define TEST_FAIL_MESSAGE(m) UnityLeave(__LINE__, "FAIL", m)
#define TEST_IGNORE() UnityLeave(__LINE__, "IGNORE", NULL)
#define TEST_IGNORE_MESSAGE(m) UnityLeave(__LINE__, "IGNORE", m)
#define TEST_MESSAGE(m) puts(m)

#define UNITY_CHECK(condition, m) ((condition) ? (void)0 : UnityLeave(__LINE__, "FAIL", m))
#define UNITY_RELATE(type, kind, bound, relation, a, m) \
  UnityIntegers(__LINE__, m, (intmax_t)(type)(bound), relation, (intmax_t)(type)(a), kind)
#define UNITY_CLOSE(type, precision, e, a, m) \
  UnityWithin(__LINE__, m, -(precision), (type)(e), (type)(a))

/* assertions.h is written for each build. It has every TEST_ASSERT_..., with and without _MESSAGE. */
#include "assertions.h"
#endif
