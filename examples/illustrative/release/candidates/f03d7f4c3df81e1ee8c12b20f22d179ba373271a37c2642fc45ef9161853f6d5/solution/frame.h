#ifndef FRAME_H
#define FRAME_H
#include <stddef.h>
#include <stdint.h>

enum { FRAME_FLAG = -1, FRAME_ESCAPE = -2, FRAME_LENGTH = -3, FRAME_CRC = -4 };

uint8_t crc8(const uint8_t *data, size_t n);
int frame_encode(const uint8_t *payload, size_t n, uint8_t *out, size_t cap);
int frame_decode(const uint8_t *frame, size_t n, uint8_t *out);
#endif
