/* The counted reference behind every handle. A handle's struct starts with a pcr_object. */
#ifndef PCR_CORE_OBJECT_H
#define PCR_CORE_OBJECT_H

#include "core/arena.h"

#include <stdatomic.h>

typedef struct {
    atomic_llong references;
    pcr_arena arena;              /* freed with the object */
    void (*finalize)(void *self); /* releases what the arena does not own; may be null */
} pcr_object;

/* A zeroed object with one reference, or null. */
void *pcr_object_new(size_t size, void (*finalize)(void *self));

/* Both accept null. The count is not part of an object's value, hence the const. */
void *pcr_retain(const void *object);
void pcr_release(const void *object);

/* End a constructor: hand the object to *output if status is PCREM_OK, or else release it. */
#define PCR_DELIVER(status, object, output)                                                        \
    ((status) == PCREM_OK ? (void)(*(output) = (object)) : pcr_release(object), (status))

#define PCR_DEFINE_DESTROY(kind)                                                                   \
    void pcrem_##kind##_destroy(pcrem_##kind **(kind)) {                                           \
        if (kind) {                                                                                \
            pcr_release(*(kind));                                                                  \
            *(kind) = nullptr;                                                                     \
        }                                                                                          \
    }

#endif
