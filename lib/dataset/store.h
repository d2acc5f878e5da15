/* Where loaded values are kept: in memory up to a budget, and past it in the files that
 * they came from, or in a temporary one. Threads may make all these calls at once. */
#ifndef PCR_DATASET_STORE_H
#define PCR_DATASET_STORE_H

#include "dataset/chunk.h"

/* A counted object. */
typedef struct pcr_store pcr_store;

/* A run of values. It is valid as long as its store, and any number of columns may use it. */
typedef struct {
    pcrem_type type;
    bool swapped;                 /* in the file, in the other byte order */
    const char *memory;           /* the values are here, */
    struct pcr_stored_file *file; /* or else here, or else all are equal */
    union {
        int64_t offset; /* of the first, in bytes */
        double constant;
    };
    int64_t stride; /* in values */
} pcr_piece;

static inline pcr_piece pcr_piece_constant(double value) {
    return (pcr_piece){.type = PCREM_FLOAT64, .constant = value};
}

static inline bool pcr_piece_is_constant(const pcr_piece *piece) {
    return !piece->memory && !piece->file;
}

/* Every stride-th value from `first` on, such as one component of vectors. */
static inline pcr_piece pcr_piece_slice(pcr_piece piece, int64_t first, int64_t stride) {
    if (!pcr_piece_is_constant(&piece))
        piece.offset += first * piece.stride * pcr_type_size(piece.type);
    piece.stride *= stride;
    return piece;
}

pcrem_status pcr_store_create(double megabytes, pcr_store **store);

/* Use raw values at an offset of a file, which must hold them all. They are read now if memory is
 * left, and otherwise whenever they are wanted; a file that has changed by then is an error. */
pcrem_status pcr_store_refer(pcr_store *store, const char *path, int64_t offset, pcrem_type type,
                             bool swapped, int64_t count, pcr_piece *piece);

/* Whether so many bytes would still be held in memory. */
bool pcr_store_has_room(pcr_store *store, int64_t size);

/* Make `width` pieces of n_rows values, which must all be written before they are read. */
pcrem_status pcr_store_reserve_columns(pcr_store *store, pcrem_type type, int64_t width,
                                       int64_t n_rows, pcr_piece *pieces);

/* Where to make the values of one such piece from a row on, so that writing them copies nothing: in
 * their place if that is in memory, or else in scratch. */
void *pcr_piece_place(const pcr_piece *piece, int64_t row, void *scratch);

/* Write rows first to first + n_rows - 1 of such pieces, given row by row in their type. */
pcrem_status pcr_store_write_rows(const pcr_piece *pieces, int64_t width, int64_t first,
                                  int64_t n_rows, const void *rows);

/* As pcr_chunk_gather(), in a type that holds the piece's values. */
pcrem_status pcr_store_fetch(pcr_store *store, const pcr_piece *piece, pcrem_type type,
                             const pcr_chunk *chunk, int64_t origin, void *scratch,
                             const void **values);

#endif
