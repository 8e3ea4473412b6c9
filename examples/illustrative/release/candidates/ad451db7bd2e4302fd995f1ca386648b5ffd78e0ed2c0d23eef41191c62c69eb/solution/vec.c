#include "vec.h"
#include <stdlib.h>

Vec *vec_new(void) {
    Vec *v = malloc(sizeof *v);
    if (!v) return NULL;
    v->size = 0;
    v->capacity = 4;
    v->data = malloc(v->capacity * sizeof(int));
    if (!v->data) {
        free(v);
        return NULL;
    }
    return v;
}

void vec_free(Vec *v) {
    free(v->data);
    free(v);
}

int vec_push(Vec *v, int value) { return vec_insert(v, v->size, value); }

int vec_insert(Vec *v, size_t index, int value) {
    if (index > v->size) return VEC_BAD_INDEX;
    if (v->size == v->capacity) {
        size_t capacity = v->capacity * 2;
        int *data = realloc(v->data, capacity * sizeof(int));
        if (!data) return VEC_NO_MEMORY;
        v->data = data;
        v->capacity = capacity;
    }
    for (size_t i = v->size; i > index; i--) v->data[i] = v->data[i - 1];
    v->data[index] = value;
    v->size++;
    return VEC_OK;
}

int vec_remove(Vec *v, size_t index) {
    if (index >= v->size) return VEC_BAD_INDEX;
    v->size--;
    for (size_t i = index; i < v->size; i++) v->data[i] = v->data[i + 1];
    return VEC_OK;
}
