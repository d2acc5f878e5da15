#include "io/npy.h"

#include <string.h>

pcrem_status pcr_npz_open(pcr_zip_reader *zip, FILE *file, int64_t size) {
    PCR_TRY(pcr_zip_open(zip, file, size));
    if (zip->n_entries == 0 || zip->n_entries > PCR_MAX_ARRAYS)
        return PCR_FAIL(PCREM_ERR_FORMAT, "it must have from 1 to %d arrays", PCR_MAX_ARRAYS);
    return PCREM_OK;
}

pcrem_status pcr_npz_next(pcr_zip_reader *zip, pcr_arena *arena, const char **name) {
    PCR_TRY(pcr_zip_next(zip));
    char *copy = pcr_arena_string(arena, zip->entry.name);
    if (!copy)
        return PCR_FAIL_MEMORY();
    if (!pcr_path_ends_with(copy, ".npy"))
        return PCR_FAIL(PCREM_ERR_FORMAT, "not an .npz file: '%s' is not a NumPy array", copy);
    copy[strlen(copy) - strlen(".npy")] = '\0';
    *name = copy;
    return PCREM_OK;
}

pcrem_status pcr_npz_input(void *zip, void *bytes, int64_t size) {
    return pcr_zip_read(zip, bytes, size);
}

static pcrem_status read_array(pcr_zip_reader *zip, pcr_arena *arena, pcr_npy *array) {
    PCR_TRY(pcr_npz_next(zip, arena, &array->name));
    const pcrem_status status =
        pcr_npy_read(pcr_npz_input, zip, (int64_t)zip->entry.size, arena, array);
    return status ? PCR_FAIL(status, "array '%s': %s", array->name, pcrem_last_error()) : PCREM_OK;
}

static pcrem_status read_arrays(pcr_zip_reader *zip, pcr_arena *arena, pcr_npz *npz) {
    const int64_t count = (int64_t)zip->n_entries;
    pcr_npy *arrays = PCR_TAKE(arena, pcr_npy, count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < count; i++)
        PCR_TRY(read_array(zip, arena, &arrays[i]));
    *npz = (pcr_npz){count, arrays};
    return PCREM_OK;
}

static pcrem_status read_and_close(FILE *file, int64_t size, const char *label, pcr_arena *arena,
                                   pcr_npz *npz) {
    pcr_zip_reader zip;
    pcrem_status status = pcr_npz_open(&zip, file, size);
    if (status == PCREM_OK)
        status = read_arrays(&zip, arena, npz);
    pcr_zip_close(&zip);
    fclose(file);
    return status ? PCR_FAIL(status, "%s: %s", label, pcrem_last_error()) : PCREM_OK;
}

pcrem_status pcr_npz_load(const char *path, pcr_arena *arena, pcr_npz *npz) {
    FILE *file = nullptr;
    int64_t size = 0;
    PCR_TRY(pcr_file_open(path, &file, &size));
    return read_and_close(file, size, path, arena, npz);
}

pcrem_status pcr_npz_load_memory(const void *bytes, int64_t size, const char *label,
                                 pcr_arena *arena, pcr_npz *npz) {
    if (size <= 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: not an .npz file: it is empty", label);
    FILE *file = fmemopen((void *)bytes, (size_t)size, "rb");
    return file ? read_and_close(file, size, label, arena, npz) : PCR_FAIL_MEMORY();
}
