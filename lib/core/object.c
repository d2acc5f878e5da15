#include "core/object.h"

void *pcr_object_new(size_t size, void (*finalize)(void *self)) {
    pcr_arena arena = {};
    pcr_object *object = pcr_arena_take(&arena, 1, size);
    if (object) {
        atomic_init(&object->references, 1);
        object->arena = arena;
        object->finalize = finalize;
    }
    return object;
}

void *pcr_retain(const void *object) {
    pcr_object *self = (pcr_object *)object;
    if (self)
        atomic_fetch_add_explicit(&self->references, 1, memory_order_relaxed);
    return self;
}

void pcr_release(const void *object) {
    pcr_object *self = (pcr_object *)object;
    if (!self || atomic_fetch_sub_explicit(&self->references, 1, memory_order_acq_rel) != 1)
        return;
    if (self->finalize)
        self->finalize(self);
    pcr_arena_free(&self->arena);
}
