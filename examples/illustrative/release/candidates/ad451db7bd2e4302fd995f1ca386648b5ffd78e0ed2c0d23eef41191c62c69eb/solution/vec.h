#pragma once
#include <stddef.h>

typedef struct { int *data; size_t size, capacity; } Vec;
enum { VEC_OK = 0, VEC_BAD_INDEX = -1, VEC_NO_MEMORY = -2 };

Vec *vec_new(void);
void vec_free(Vec *v);
int vec_push(Vec *v, int value);
int vec_insert(Vec *v, size_t index, int value);
int vec_remove(Vec *v, size_t index);
