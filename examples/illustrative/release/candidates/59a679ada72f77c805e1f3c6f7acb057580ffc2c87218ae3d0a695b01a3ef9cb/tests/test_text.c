#include <limits.h>
#include "unity.h"
#include "text.h"

#define EQ(a, b) TEST_ASSERT_EQUAL_INT(a, b)
#define TRIM(in, out) do { char s[] = in; text_trim(s); TEST_ASSERT_EQUAL_STRING(out, s); } while (0)

void setUp(void) {}
void tearDown(void) {}

static void parse(const char *s, ParseResult result, int value) {
    int out = 77;
    EQ(result, text_parse(s, &out));
    EQ(value, out);
}

void test_copy_fits(void) {
    char d[] = "xxxxx";
    EQ(3, text_copy(d, "abc", 4));
    TEST_ASSERT_EQUAL_STRING("abc", d);
}
void test_copy_truncates(void) {
    char d[] = "xxxxx";
    text_copy(d, "abcdef", 3);
    TEST_ASSERT_EQUAL_STRING("ab", d);
    EQ('x', d[3]);
    text_copy(d, "abc", 1);
    TEST_ASSERT_EQUAL_STRING("", d);
}
void test_copy_length(void) { char d[3]; EQ(6, text_copy(d, "abcdef", 3)); }
void test_trim_spaces(void) { TRIM(" \t a \tb  ", "a \tb"); TRIM("\na\n", "\na\n"); }
void test_trim_blank(void) { TRIM("", ""); TRIM(" \t ", ""); }
void test_trim_trailing_tab(void) { TRIM("a \t ", "a"); }
void test_compare_case(void) { EQ(0, text_compare("AaZ", "aAz")); }
void test_compare_z(void) { EQ(0, text_compare("z", "Z")); }
void test_compare_order(void) {
    TEST_ASSERT_TRUE(text_compare("a", "B") < 0);
    TEST_ASSERT_TRUE(text_compare("ab", "A") > 0);
    TEST_ASSERT_TRUE(text_compare("[", "{") < 0);
    TEST_ASSERT_TRUE(text_compare("`", "@") > 0);
}
void test_count_plain(void) { EQ(2, text_count("aabxab", "ab")); }
void test_count_none(void) { EQ(0, text_count("ab", "abc")); EQ(0, text_count("ab", "")); }
void test_count_overlap(void) { EQ(3, text_count("aaaa", "aa")); }
void test_parse_plain(void) { parse("0", PARSE_OK, 0); parse("+019", PARSE_OK, 19); parse("-5", PARSE_OK, -5); }
void test_parse_limits(void) { parse("2147483647", PARSE_OK, INT_MAX); parse("-2147483648", PARSE_OK, INT_MIN); }
void test_parse_overflow(void) { parse("2147483648", PARSE_OVERFLOW, 77); parse("-2147483649", PARSE_OVERFLOW, 77); }
void test_parse_junk(void) {
    const char *bad[] = {"", "-", "+-1", " 1", "1:", "/", "99999999999x"};
    for (int i = 0; i < 7; i++) parse(bad[i], PARSE_JUNK, 77);
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_copy_fits);
    RUN_TEST(test_copy_truncates);
    RUN_TEST(test_copy_length);
    RUN_TEST(test_trim_spaces);
    RUN_TEST(test_trim_blank);
    RUN_TEST(test_trim_trailing_tab);
    RUN_TEST(test_compare_case);
    RUN_TEST(test_compare_z);
    RUN_TEST(test_compare_order);
    RUN_TEST(test_count_plain);
    RUN_TEST(test_count_none);
    RUN_TEST(test_count_overlap);
    RUN_TEST(test_parse_plain);
    RUN_TEST(test_parse_limits);
    RUN_TEST(test_parse_overflow);
    RUN_TEST(test_parse_junk);
    return UNITY_END();
}
