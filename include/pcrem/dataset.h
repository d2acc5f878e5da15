/** @file
 * Simulation data as named columns. */
#ifndef PCREM_DATASET_H
#define PCREM_DATASET_H

#include "pcrem/common.h"
#include "pcrem/options.h"

PCREM_BEGIN_DECLS

/** Rows of named numeric columns. `T` and the species' mass fractions are the state, `S_<name>`
 * their chemical sources, and `D` or `D_<name>` their diffusivities; `t`, `x`, `y`, `z`, `p` and
 * `case` describe a row. Only pcrem_dataset_borrow() and pcrem_dataset_append() change one;
 * otherwise threads may share it. NaN and infinity are refused by the first call that reads them,
 * which names the row and column. */
typedef struct pcrem_dataset pcrem_dataset;

/** Tells the owner that the library has finished with a borrowed array. It runs on the thread that
 * drops the last reference. */
typedef void (*pcrem_release_fn)(void *user);

/** A part of a dataset's rows. */
typedef enum pcrem_rows {
    PCREM_ROWS_ALL = 0,        /**< Every row. */
    PCREM_ROWS_TRAINING = 1,   /**< Those that networks are fitted to. */
    PCREM_ROWS_VALIDATION = 2, /**< Those that steer early stopping. */
    PCREM_ROWS_HELD_OUT = 3    /**< Those that training never sees. */
} pcrem_rows;

/** Create a dataset with no columns. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_create(pcrem_dataset **dataset);

/** Add a column without copying it. The array must stay unchanged until it is released.
 * @param[in,out] dataset  Made by pcrem_dataset_create() or pcrem_dataset_load().
 * @param[in]     name     Not yet in the dataset.
 * @param[in]     n_rows   Equal to that of the other columns.
 * @param[in]     type     Of the values.
 * @param[in]     values   Row i is values[i * stride].
 * @param[in]     stride   0 repeats one value.
 * @param[in]     release  Called once when the array is no longer needed, but not if this call
 *                         fails. May be null.
 * @param[in]     user     Passed to release.
 * @return PCREM_OK, or PCREM_ERR_DATA for a repeated name or another length. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_borrow(pcrem_dataset *dataset, const char *name,
                                            int64_t n_rows, pcrem_type type, const void *values,
                                            int64_t stride, pcrem_release_fn release, void *user);

/** Copy the rows of a snapshot onto the end of a dataset, so that a solver can reuse its arrays.
 * The first snapshot fixes the columns; later ones must have the same names, in any order.
 * @return PCREM_OK, or an error with the dataset unchanged. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_append(pcrem_dataset *dataset, const pcrem_dataset *snapshot);

/** Read a table or an OpenFOAM case. Paths that end in `.npz` or `.npy` are NumPy's; any other file
 * is delimited or Tecplot text, plain or gzipped. A directory of tables or a pattern such as
 * `run_*.csv` stands for its files, as in pcrem_dataset_load_many(). Headings such as `Y(CO2)` and
 * `Temp [C]` become the library's names, in SI units and mass fractions; pcrem_dataset_notes() says
 * what was done. Values past the option memory stay on disk, so their files must not change while
 * the dataset lives. Also reads the options rename, ignore, names, sources, fractions, pressure,
 * encoding, checksum and threads.
 * @return PCREM_OK, PCREM_ERR_IO, PCREM_ERR_FORMAT or PCREM_ERR_DATA. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_load(const char *path, const pcrem_options *options,
                                          pcrem_dataset **dataset);

/** Read several files as one dataset: end to end if they have the same columns, in any order, or
 * else side by side, if they have as many rows and agree in the columns that they share.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_load_many(int64_t n_paths, const char *const *paths,
                                               const pcrem_options *options,
                                               pcrem_dataset **dataset);

/** View arrays as loading would have read them from a `.npz` file: headings such as `Y(CO2)` and
 * `Temp [C]` become the library's names and units. No value is copied.
 * Reads the options rename, ignore, fractions and pressure. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_interpret(const pcrem_dataset *dataset,
                                               const pcrem_options *options, pcrem_dataset **view);

/** Write a `.npz` or `.csv` file, as the path's ending says, atomically. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_save(const pcrem_dataset *dataset, const char *path);

/** The number of rows. @since 0.1 */
PCREM_API int64_t pcrem_dataset_row_count(const pcrem_dataset *dataset);

/** The number of columns. @since 0.1 */
PCREM_API int64_t pcrem_dataset_column_count(const pcrem_dataset *dataset);

/** A column's name. @since 0.1 */
PCREM_API const char *pcrem_dataset_column_name(const pcrem_dataset *dataset, int64_t column);

/** Copy rows first to first + n_rows - 1 of a column into values[i * stride]. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_read(const pcrem_dataset *dataset, const char *name,
                                          int64_t first, int64_t n_rows, pcrem_type type,
                                          void *values, int64_t stride);

/** Copy the same rows of every column: row i of column k into
 * values[i * row_stride + k * column_stride]. Columns that are computed together, such as sources
 * from a mechanism, are then computed once. pcrem_dataset_select() chooses columns. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_read_rows(const pcrem_dataset *dataset, int64_t first,
                                               int64_t n_rows, pcrem_type type, void *values,
                                               int64_t row_stride, int64_t column_stride);

/** Describe each column: a table of column, role (state, source, diffusivity, coordinate or other),
 * minimum, mean and maximum. One pass. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_summary(const pcrem_dataset *dataset,
                                             const pcrem_options *options, pcrem_table **table);

/** What loading left out or converted: a table with one column, note, and often no rows. Show it to
 * the user. Views have their dataset's notes. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_notes(const pcrem_dataset *dataset, pcrem_table **table);

/** View the named columns, in the order given. Views copy no values. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_select(const pcrem_dataset *dataset, int64_t n_names,
                                            const char *const *names, pcrem_dataset **view);

/** View rows first to first + n_rows - 1, such as one process's share. Reads nothing. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_slice(const pcrem_dataset *dataset, int64_t first,
                                           int64_t n_rows, pcrem_dataset **view);

/** View the rows where minimum <= the named column <= maximum. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_filter(const pcrem_dataset *dataset, const char *name,
                                            double minimum, double maximum, pcrem_dataset **view);

/** View n_rows rows drawn without replacement, in their order; all, if there are no more.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_sample(const pcrem_dataset *dataset, int64_t n_rows,
                                            int64_t seed, pcrem_dataset **view);

/** View one part of the split that a training with the same options uses.
 * Reads the options split, test_share, validation_share, recipe and seed. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_split(const pcrem_dataset *dataset,
                                           const pcrem_options *options, pcrem_rows rows,
                                           pcrem_dataset **view);

/** Drop this reference and clear *dataset. Null is accepted. @since 0.1 */
PCREM_API void pcrem_dataset_destroy(pcrem_dataset **dataset);

PCREM_END_DECLS
#endif
