#include "unity.h"
#include "triage.h"
#include <limits.h>

static Triage h;
void setUp(void) { triage_init(&h); }
void tearDown(void) {}

static void add(int id, int urgency) {
    Patient p = {id, urgency};
    TEST_ASSERT_TRUE(triage_add(&h, p));
}
static void next_is(int id, int urgency) {
    Patient a = {0, 0}, b = {0, 0};
    size_t n = triage_size(&h);
    TEST_ASSERT_TRUE(triage_peek(&h, &a));
    TEST_ASSERT_EQUAL_INT(id, a.id);
    TEST_ASSERT_EQUAL_INT(urgency, a.urgency);
    TEST_ASSERT_TRUE(triage_pop(&h, &b));
    TEST_ASSERT_EQUAL_INT(id, b.id);
    TEST_ASSERT_EQUAL_INT(urgency, b.urgency);
    TEST_ASSERT_EQUAL_INT(n - 1, triage_size(&h));
}

void test_init_empties(void) {
    Patient p = {8, 9};
    add(1, 1);
    triage_init(&h);
    TEST_ASSERT_FALSE(triage_peek(&h, &p));
    TEST_ASSERT_FALSE(triage_pop(&h, &p));
    TEST_ASSERT_EQUAL_INT(0, triage_size(&h));
    TEST_ASSERT_EQUAL_INT(8, p.id);
    TEST_ASSERT_EQUAL_INT(9, p.urgency);
}
void test_example(void) {
    add(7, 2); add(9, 5); add(3, 2);
    next_is(9, 5); next_is(7, 2); next_is(3, 2);
}
void test_extremes(void) {
    add(1, INT_MIN); add(2, INT_MAX); add(3, 0);
    next_is(2, INT_MAX); next_is(3, 0); next_is(1, INT_MIN);
}
void test_full(void) {
    Patient extra = {99, 99};
    for (int i = 0; i < TRIAGE_CAPACITY; i++) add(i, i * 5 % 7);
    TEST_ASSERT_FALSE(triage_add(&h, extra));
    TEST_ASSERT_EQUAL_INT(TRIAGE_CAPACITY, triage_size(&h));
    for (int u = 6; u >= 0; u--)
        for (int i = 0; i < TRIAGE_CAPACITY; i++)
            if (i * 5 % 7 == u) next_is(i, u);
}
void test_interleaved_ties(void) {
    for (int i = 0; i < 10; i++) add(-i, 3);
    for (int i = 0; i < 100; i++) { next_is(-i, 3); add(-i - 10, 3); }
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_init_empties);
    RUN_TEST(test_example);
    RUN_TEST(test_extremes);
    RUN_TEST(test_full);
    RUN_TEST(test_interleaved_ties);
    return UNITY_END();
}
