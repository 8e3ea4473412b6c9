#include "rain.h"
#include "unity.h"

void setUp(void) {}
void tearDown(void) {}

void test_dry_spell_anywhere(void)
{
    const int first[] = {0, 0, 0, 2, 0};
    const int last[] = {0, 4, 1, 0, 0};
    TEST_ASSERT_EQUAL_INT(3, longest_dry_spell(first, 5));
    TEST_ASSERT_EQUAL_INT(2, longest_dry_spell(last, 5));
}

void test_no_dry_day_in_range(void)
{
    const int rain[] = {3, 1, 0};
    TEST_ASSERT_EQUAL_INT(0, longest_dry_spell(rain, 2));
    TEST_ASSERT_EQUAL_INT(0, longest_dry_spell(rain, 0));
}

void test_wettest_day(void)
{
    const int rain[] = {2, 9, 4, 9, 12};
    int day = -1;
    TEST_ASSERT_TRUE(wettest_day(rain, 5, &day));
    TEST_ASSERT_EQUAL_INT(4, day);
    TEST_ASSERT_TRUE(wettest_day(rain, 4, &day));
    TEST_ASSERT_EQUAL_INT(1, day);
    TEST_ASSERT_TRUE(wettest_day(rain, 1, &day));
    TEST_ASSERT_EQUAL_INT(0, day);
}

void test_no_wettest_day_without_days(void)
{
    const int rain[] = {5};
    int day = 7;
    TEST_ASSERT_FALSE(wettest_day(rain, 0, &day));
    TEST_ASSERT_EQUAL_INT(7, day);
}

void test_levels(void)
{
    TEST_ASSERT_EQUAL_INT(0, rain_level(0));
    TEST_ASSERT_EQUAL_INT(1, rain_level(1));
    TEST_ASSERT_EQUAL_INT(1, rain_level(10));
    TEST_ASSERT_EQUAL_INT(2, rain_level(11));
}

int main(void)
{
    UNITY_BEGIN();
    RUN_TEST(test_dry_spell_anywhere);
    RUN_TEST(test_no_dry_day_in_range);
    RUN_TEST(test_wettest_day);
    RUN_TEST(test_no_wettest_day_without_days);
    RUN_TEST(test_levels);
    return UNITY_END();
}
