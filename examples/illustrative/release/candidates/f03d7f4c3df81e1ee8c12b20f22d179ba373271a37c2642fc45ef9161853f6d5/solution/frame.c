#include "frame.h"
#include <string.h>

uint8_t crc8(const uint8_t *data, size_t n) {
    uint8_t crc = 0xA7;
    for (size_t i = 0; i < n; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = (uint8_t)((crc & 0x80) ? (crc << 1) ^ 0x4D : crc << 1);
    }
    return crc ^ 0x3C;
}

int frame_encode(const uint8_t *payload, size_t n, uint8_t *out, size_t cap) {
    if (n > 32) return -1;
    uint8_t body[34], frame[70];
    body[0] = (uint8_t)n;
    for (size_t i = 0; i < n; i++) body[i + 1] = payload[i];
    body[n + 1] = crc8(body, n + 1);
    size_t size = 0;
    frame[size++] = 0x7E;
    for (size_t i = 0; i < n + 2; i++) {
        if (body[i] == 0x7E || body[i] == 0x7D) {
            frame[size++] = 0x7D;
            body[i] ^= 0x20;
        }
        frame[size++] = body[i];
    }
    frame[size++] = 0x7E;
    if (size > cap) return -1;
    memcpy(out, frame, size);
    return (int)size;
}

int frame_decode(const uint8_t *frame, size_t n, uint8_t *out) {
    if (n < 2 || frame[0] != 0x7E || frame[n - 1] != 0x7E) return FRAME_FLAG;
    uint8_t body[34];
    size_t size = 0;
    for (size_t i = 1; i < n - 1; i++) {
        uint8_t b = frame[i];
        if (b == 0x7E) return FRAME_ESCAPE;
        if (b == 0x7D) {
            b = frame[++i] ^ 0x20;
            if (b != 0x7E && b != 0x7D) return FRAME_ESCAPE;
        }
        if (size < sizeof body) body[size] = b;
        size++;
    }
    if (size < 2 || size > sizeof body || body[0] != size - 2) return FRAME_LENGTH;
    if (crc8(body, size - 1) != body[size - 1]) return FRAME_CRC;
    memcpy(out, body + 1, body[0]);
    return body[0];
}
