#include "unity.h"
#include "words.h"

#define CHECK(in, out) do { char s[] = in; reverse_words(s); TEST_ASSERT_EQUAL_STRING(out, s); } while (0)

void setUp(void) {}
void tearDown(void) {}

void test_empty(void) { CHECK("", ""); }
void test_one_word(void) { CHECK("hello", "hello"); }
void test_example(void) { CHECK("the quick fox", "fox quick the"); }
void test_short_words(void) { CHECK("a bc defg h", "h defg bc a"); }
void test_punctuation(void) { CHECK("Hi, R2-D2!", "R2-D2! Hi,"); }

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_empty);
    RUN_TEST(test_one_word);
    RUN_TEST(test_example);
    RUN_TEST(test_short_words);
    RUN_TEST(test_punctuation);
    return UNITY_END();
}
