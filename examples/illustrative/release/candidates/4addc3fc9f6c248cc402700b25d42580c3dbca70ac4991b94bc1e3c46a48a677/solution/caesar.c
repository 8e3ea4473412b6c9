#include "caesar.h"

void caesar(char text[], int shift) {
    shift = shift % 26 + 26;
    for (int i = 0; text[i] != '\0'; i++) {
        char c = text[i];
        if (c >= 'a' && c <= 'z') text[i] = 'a' + (c - 'a' + shift) % 26;
        else if (c >= 'A' && c <= 'Z') text[i] = 'A' + (c - 'A' + shift) % 26;
    }
}
