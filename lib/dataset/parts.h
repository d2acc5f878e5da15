/* A dataset made of parts that follow one another, such as files, time steps or processors. Each
 * column of a part is a piece in a store. */
#ifndef PCR_DATASET_PARTS_H
#define PCR_DATASET_PARTS_H

#include "dataset/dataset.h"
#include "dataset/store.h"

/* A counted object, for one thread until it is finished. */
typedef struct pcr_parts pcr_parts;

/* Start with no parts. It retains the store, which is null if the parts are datasets. */
pcrem_status pcr_parts_create(pcr_store *store, int64_t n_columns, pcr_parts **parts);

/* Add a part after the last: a piece for each column, with at least n_rows values. */
pcrem_status pcr_parts_add(pcr_parts *parts, int64_t n_rows, const pcr_piece *pieces);

/* Add a dataset that has just these columns and shows all its source's rows. It is retained, and
 * its messages name its own file and row. */
pcrem_status pcr_parts_add_dataset(pcr_parts *parts, const pcrem_dataset *dataset);

/* Make the dataset, with a name for each column; the caller still releases its own reference to the
 * parts. The label starts messages. A column is of floats if all its values are. */
pcrem_status pcr_parts_finish(pcr_parts *parts, const char *label, pcr_names names,
                              pcrem_dataset **dataset);

/* As pcr_chunk_gather(), for a column of the given type. */
pcrem_status pcr_parts_fetch(const pcr_parts *parts, int64_t column, pcrem_type type,
                             const pcr_chunk *chunk, void *scratch, const void **values);

#endif
