#include "unity.h"
#include "frame.h"

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
static uint8_t out[100];

void setUp(void) {}
void tearDown(void) {}

static void both(const uint8_t *p, size_t n, const uint8_t *f, size_t size) {
    uint8_t encoded[100] = {0}, decoded[32] = {0};
    TEST_ASSERT_EQUAL_INT(-1, frame_encode(p, n, encoded, size - 1));
    TEST_ASSERT_EQUAL_INT(0, encoded[size - 1]);
    TEST_ASSERT_EQUAL_INT((int)size, frame_encode(p, n, encoded, size));
    TEST_ASSERT_EQUAL_MEMORY(f, encoded, size);
    TEST_ASSERT_EQUAL_INT((int)n, frame_decode(f, size, decoded));
    if (n) TEST_ASSERT_EQUAL_MEMORY(p, decoded, n);
}

static void bad(int code, const uint8_t *f, size_t n) {
    TEST_ASSERT_EQUAL_INT(code, frame_decode(f, n, out));
}

void test_crc(void) {
    TEST_ASSERT_EQUAL_INT(0xA5, crc8((const uint8_t *)"exercise", 8));
    TEST_ASSERT_EQUAL_INT(0x9B, crc8(out, 0));
}
void test_crc_long(void) {
    uint8_t data[301];
    for (int i = 0; i < 300; i++) data[i] = (uint8_t)(i * i + 7);
    data[300] = crc8(data, 300) ^ 0x3C;
    TEST_ASSERT_EQUAL_INT(0x3C, crc8(data, 301));
    uint8_t sparse[300] = {0xA7};
    sparse[299] = 1;
    TEST_ASSERT_EQUAL_INT(0x71, crc8(sparse, 300));
}
void test_example(void) {
    both(BYTES(1, 0x7E, 0x7D, 0xFF, 0x10),
         BYTES(0x7E, 5, 1, 0x7D, 0x5E, 0x7D, 0x5D, 0xFF, 0x10, 0x16, 0x7E));
}
void test_empty(void) { both(out, 0, BYTES(0x7E, 0, 0xF1, 0x7E)); }
void test_escaped_crc(void) { both(BYTES(0x40), BYTES(0x7E, 1, 0x40, 0x7D, 0x5E, 0x7E)); }
void test_longest(void) {
    uint8_t p[32] = {0xD2}, f[36] = {0x7E, 32, 0xD2, [34] = 0x3C, 0x7E};
    both(p, 32, f, 36);
}
void test_too_long(void) {
    uint8_t p[33] = {0}, f[37] = {0x7E, 33, [36] = 0x7E};
    TEST_ASSERT_EQUAL_INT(-1, frame_encode(p, 33, out, sizeof out));
    bad(-3, f, 37);
}
void test_flags(void) {
    bad(-1, BYTES(0x7E));
    bad(-1, BYTES(0, 0xF1, 0x7E));
    bad(-1, BYTES(0x7E, 0x7D, 0));
}
void test_escapes(void) {
    bad(-2, BYTES(0x7E, 9, 0x7D, 0, 0x7E));
    bad(-2, BYTES(0x7E, 0, 0x7D, 0x7E));
    bad(-2, BYTES(0x7E, 1, 0x40, 0x7E, 0x7E));
}
void test_lengths(void) {
    bad(-3, BYTES(0x7E, 0x7E));
    bad(-3, BYTES(0x7E, 2, 1, 0, 0x7E));
    bad(-3, BYTES(0x7E, 0, 1, 0, 0x7E));
}
void test_wrong_crc(void) { bad(-4, BYTES(0x7E, 0, 0xF0, 0x7E)); }

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_crc);
    RUN_TEST(test_crc_long);
    RUN_TEST(test_example);
    RUN_TEST(test_empty);
    RUN_TEST(test_escaped_crc);
    RUN_TEST(test_longest);
    RUN_TEST(test_too_long);
    RUN_TEST(test_flags);
    RUN_TEST(test_escapes);
    RUN_TEST(test_lengths);
    RUN_TEST(test_wrong_crc);
    return UNITY_END();
}
