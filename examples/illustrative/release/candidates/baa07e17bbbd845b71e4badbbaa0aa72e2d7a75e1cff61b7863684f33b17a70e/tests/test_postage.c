#include "postage.h"
#include "unity.h"

void setUp(void) {}
void tearDown(void) {}

void test_lightest(void) { TEST_ASSERT_EQUAL_INT(3, postage(1)); }
void test_last_letter(void) { TEST_ASSERT_EQUAL_INT(3, postage(100)); }
void test_first_packet(void) { TEST_ASSERT_EQUAL_INT(5, postage(101)); }
void test_last_packet(void) { TEST_ASSERT_EQUAL_INT(5, postage(2000)); }
void test_first_parcel(void) { TEST_ASSERT_EQUAL_INT(9, postage(2001)); }
void test_heaviest(void) { TEST_ASSERT_EQUAL_INT(9, postage(30000)); }
