#include "audio.h"
#include "unity.h"

void setUp(void) {}
void tearDown(void) {}

void test_clip_cuts_both_sides(void) {
    int wave[] = {6, -6, 3, 90, 70};
    int expected[] = {5, -5, 3, 5, 70};
    TEST_ASSERT_EQUAL_INT(3, clip(wave, 4, 5));
    TEST_ASSERT_EQUAL_INT_ARRAY(expected, wave, 5);
}

void test_clip_leaves_the_limit_alone(void) {
    int wave[] = {5, -5, 0};
    TEST_ASSERT_EQUAL_INT(0, clip(wave, 3, 5));
}

void test_peak_is_absolute(void) {
    int wave[] = {3, -9, 5, 12};
    TEST_ASSERT_EQUAL_INT(3, peak(wave, 1));
    TEST_ASSERT_EQUAL_INT(9, peak(wave, 3));
    TEST_ASSERT_EQUAL_INT(12, peak(wave, 4));
}

void test_no_samples(void) {
    int wave[] = {8};
    TEST_ASSERT_EQUAL_INT(0, peak(wave, 0));
    TEST_ASSERT_EQUAL_INT(0, clip(wave, 0, 1));
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_clip_cuts_both_sides);
    RUN_TEST(test_clip_leaves_the_limit_alone);
    RUN_TEST(test_peak_is_absolute);
    RUN_TEST(test_no_samples);
    return UNITY_END();
}
