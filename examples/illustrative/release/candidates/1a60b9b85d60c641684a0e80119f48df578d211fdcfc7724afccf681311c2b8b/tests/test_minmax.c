#include "unity.h"
#include "minmax.h"

void setUp(void) {}
void tearDown(void) {}

static void check(const int *values, int count, int min, int max) {
    int low = -99, high = 99;
    min_max(values, count, &low, &high);
    TEST_ASSERT_EQUAL_INT(min, low);
    TEST_ASSERT_EQUAL_INT(max, high);
}

void test_mixed(void) { check((int[]){4, -2, 9}, 3, -2, 9); }
void test_positive(void) { check((int[]){1, 8, 3}, 3, 1, 8); }
void test_negative(void) { check((int[]){-1, -3, -7}, 3, -7, -1); }
void test_one(void) { check((int[]){5, 50}, 1, 5, 5); }
void test_none(void) { check((int[]){5}, 0, -99, 99); }

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_mixed);
    RUN_TEST(test_positive);
    RUN_TEST(test_negative);
    RUN_TEST(test_one);
    RUN_TEST(test_none);
    return UNITY_END();
}
