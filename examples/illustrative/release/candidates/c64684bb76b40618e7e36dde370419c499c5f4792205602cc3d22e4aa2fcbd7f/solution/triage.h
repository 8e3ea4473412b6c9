#ifndef TRIAGE_H
#define TRIAGE_H
#include <stdbool.h>
#include <stddef.h>

#define TRIAGE_CAPACITY 32

typedef struct { int id; int urgency; } Patient;
typedef struct { Patient patient; unsigned long long ticket; } Entry;
typedef struct {
    Entry entries[TRIAGE_CAPACITY];
    size_t size;
    unsigned long long next_ticket;
} Triage;

void triage_init(Triage *h);
size_t triage_size(const Triage *h);
bool triage_add(Triage *h, Patient p);
bool triage_peek(const Triage *h, Patient *out);
bool triage_pop(Triage *h, Patient *out);
#endif
