#include "vec.h"
#include <stdlib.h>

/* TODO: complete these functions. */
Vec *vec_new(void) { return NULL; }
void vec_free(Vec *v) {}
int vec_push(Vec *v, int value) { return VEC_OK; }
int vec_insert(Vec *v, size_t index, int value) { return VEC_OK; }
int vec_remove(Vec *v, size_t index) { return VEC_OK; }
