#include "unity.h"
#include "vec.h"

#define EQ(a, b) TEST_ASSERT_EQUAL_INT(a, b)
static Vec *v;

void setUp(void) { v = vec_new(); }
void tearDown(void) { if (v) vec_free(v); }

static void fill(int n) {
    TEST_ASSERT_NOT_NULL(v);
    for (int i = 0; i < n; i++) EQ(0, vec_push(v, i));
}

static void holds(const int *values, int size, int capacity) {
    EQ(size, v->size);
    EQ(capacity, v->capacity);
    for (int i = 0; i < size; i++) EQ(values[i], v->data[i]);
}

void test_empty(void) {
    fill(0);
    EQ(-1, vec_remove(v, 0));
    holds(NULL, 0, 4);
}
void test_growth(void) {
    fill(1000);
    EQ(1024, v->capacity);
    for (int i = 0; i < 1000; i++) EQ(i, v->data[i]);
}
void test_insert(void) {
    fill(4);
    EQ(0, vec_insert(v, 2, 7));
    EQ(0, vec_insert(v, 0, 8));
    EQ(0, vec_insert(v, 6, 9));
    holds((int[]){8, 0, 1, 7, 2, 3, 9}, 7, 8);
}
void test_remove(void) {
    fill(5);
    EQ(0, vec_remove(v, 4));
    EQ(0, vec_remove(v, 0));
    EQ(0, vec_remove(v, 1));
    holds((int[]){1, 3}, 2, 8);
}
void test_bad_index(void) {
    fill(4);
    EQ(-1, vec_insert(v, 5, 9));
    EQ(-1, vec_remove(v, 4));
    holds((int[]){0, 1, 2, 3}, 4, 4);
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_empty);
    RUN_TEST(test_growth);
    RUN_TEST(test_insert);
    RUN_TEST(test_remove);
    RUN_TEST(test_bad_index);
    return UNITY_END();
}
