#include "triage.h"

static bool before(Entry a, Entry b) {
    if (a.patient.urgency != b.patient.urgency) return a.patient.urgency > b.patient.urgency;
    return a.ticket < b.ticket;
}

void triage_init(Triage *h) { *h = (Triage){0}; }

size_t triage_size(const Triage *h) { return h->size; }

bool triage_add(Triage *h, Patient p) {
    if (h->size == TRIAGE_CAPACITY) return false;
    Entry e = {p, h->next_ticket++};
    size_t i = h->size++;
    while (i > 0 && before(e, h->entries[(i - 1) / 2])) {
        h->entries[i] = h->entries[(i - 1) / 2];
        i = (i - 1) / 2;
    }
    h->entries[i] = e;
    return true;
}

bool triage_peek(const Triage *h, Patient *out) {
    if (h->size == 0) return false;
    *out = h->entries[0].patient;
    return true;
}

bool triage_pop(Triage *h, Patient *out) {
    if (!triage_peek(h, out)) return false;
    Entry e = h->entries[--h->size];
    size_t i = 0;
    for (size_t c = 1; c < h->size; c = 2 * i + 1) {
        if (c + 1 < h->size && before(h->entries[c + 1], h->entries[c])) c++;
        if (!before(h->entries[c], e)) break;
        h->entries[i] = h->entries[c];
        i = c;
    }
    h->entries[i] = e;
    return true;
}
