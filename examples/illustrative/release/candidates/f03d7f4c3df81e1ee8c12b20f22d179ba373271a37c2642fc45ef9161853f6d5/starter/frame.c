#include "frame.h"

uint8_t crc8(const uint8_t *data, size_t n) {
    return 0; /* TODO */
}

int frame_encode(const uint8_t *payload, size_t n, uint8_t *out, size_t cap) {
    return 0; /* TODO */
}

int frame_decode(const uint8_t *frame, size_t n, uint8_t *out) {
    return 0; /* TODO */
}
