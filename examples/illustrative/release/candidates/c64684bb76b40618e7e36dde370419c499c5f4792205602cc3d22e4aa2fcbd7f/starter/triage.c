#include "triage.h"

/* TODO: implement these functions. */
void triage_init(Triage *h) { (void)h; }
size_t triage_size(const Triage *h) { (void)h; return 0; }
bool triage_add(Triage *h, Patient p) { (void)h; (void)p; return false; }
bool triage_peek(const Triage *h, Patient *out) { (void)h; (void)out; return false; }
bool triage_pop(Triage *h, Patient *out) { (void)h; (void)out; return false; }
