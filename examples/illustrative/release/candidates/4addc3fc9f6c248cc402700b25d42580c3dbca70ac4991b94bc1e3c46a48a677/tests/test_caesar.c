#include <string.h>
#include "unity.h"
#include "caesar.h"

void setUp(void) {}
void tearDown(void) {}

static void check(const char *in, int shift, const char *expected) {
    char text[64];
    strcpy(text, in);
    caesar(text, shift);
    TEST_ASSERT_EQUAL_STRING(expected, text);
}

void test_sentence(void) { check("Hello, Zoe!", 3, "Khoor, Crh!"); }
void test_wrap(void) { check("azAZ", 1, "baBA"); }
void test_negative(void) { check("azAZ", -1, "zyZY"); }
void test_large(void) { check("aZ", 262, "cB"); check("aZ", -54, "yX"); }
void test_others(void) { check("@[`{ 09", 5, "@[`{ 09"); }
void test_nothing(void) { check("", 4, ""); check("aZ", 0, "aZ"); }

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_sentence);
    RUN_TEST(test_wrap);
    RUN_TEST(test_negative);
    RUN_TEST(test_large);
    RUN_TEST(test_others);
    RUN_TEST(test_nothing);
    return UNITY_END();
}
