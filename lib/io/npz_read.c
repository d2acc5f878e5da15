#include "io/npy.h"

#include "core/numbers.h"
#include "io/utf8.h"

#include <unzip.h>

enum { MAX_NAME_SIZE = 1024, MAX_DEFLATE_RATIO = 1032, MAX_READ_SIZE = 1 << 30 };

static voidpf adopt_file(voidpf opaque, const void *file, int mode) {
    (void)opaque, (void)mode;
    return (voidpf)file;
}

static int leave_open(voidpf opaque, voidpf file) {
    (void)opaque, (void)file;
    return 0;
}

/* Otherwise minizip reads zeros past the end, and accepts a file that lacks its last bytes. */
static int has_failed(voidpf opaque, voidpf file) {
    (void)opaque;
    return ferror(file) || feof(file);
}

static pcrem_status check_zip(int result) {
    if (result == UNZ_OK)
        return PCREM_OK;
    if (result == Z_MEM_ERROR || result == UNZ_INTERNALERROR)
        return PCR_FAIL_MEMORY();
    return PCR_FAIL(PCREM_ERR_FORMAT, "the file is %s",
                    result == UNZ_CRCERROR ? "corrupt: a checksum differs" : "cut or corrupt");
}

static pcrem_status read_bytes(void *zip, void *bytes, int64_t size) {
    for (int64_t done = 0; done < size;) {
        const int n_read = unzReadCurrentFile(zip, (char *)bytes + done,
                                              (unsigned)pcr_min(size - done, MAX_READ_SIZE));
        if (n_read <= 0)
            return check_zip(n_read < 0 ? n_read : UNZ_BADZIPFILE);
        done += n_read;
    }
    return PCREM_OK;
}

/* `unclaimed` is what earlier entries have left of the file. Counting it down bounds the memory
 * that an archive can ask for, even if its entries overlap. */
static pcrem_status read_entry(unzFile zip, const unz_file_info64 *entry, uint64_t *unclaimed,
                               pcr_arena *arena, pcr_npy *array) {
    const bool deflated = entry->compression_method == Z_DEFLATED;
    if ((entry->flag & 1) || (!deflated && entry->compression_method != 0))
        return PCR_FAIL(PCREM_ERR_FORMAT, "it is encrypted, or compressed other than by deflate");
    if (entry->compressed_size > *unclaimed ||
        entry->uncompressed_size > entry->compressed_size * (deflated ? MAX_DEFLATE_RATIO : 1))
        return PCR_FAIL(PCREM_ERR_FORMAT, "it claims more data than the file can hold");
    *unclaimed -= entry->compressed_size;
    PCR_TRY(check_zip(unzOpenCurrentFile(zip)));
    PCR_TRY(pcr_npy_read(read_bytes, zip, (int64_t)entry->uncompressed_size, arena, array));
    return check_zip(unzCloseCurrentFile(zip));
}

static pcrem_status read_array(unzFile zip, uint64_t *unclaimed, pcr_arena *arena, pcr_npy *array) {
    char name[MAX_NAME_SIZE + 1] = "";
    unz_file_info64 entry;
    PCR_TRY(check_zip(unzGetCurrentFileInfo64(zip, &entry, name, MAX_NAME_SIZE, NULL, 0, NULL, 0)));
    const size_t length = strlen(name);
    if (length != entry.size_filename || pcr_utf8_length(name) < 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "an array's name is corrupt or too long");
    if (length < 4 || strcmp(name + length - 4, ".npy") != 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "not an .npz file: '%s' is not a NumPy array", name);
    name[length - 4] = '\0';
    array->name = pcr_arena_string(arena, name);
    PCR_TRY(pcr_arena_check(arena));
    const pcrem_status status = read_entry(zip, &entry, unclaimed, arena, array);
    return status ? PCR_FAIL(status, "array '%s': %s", name, pcrem_last_error()) : PCREM_OK;
}

static pcrem_status read_arrays(unzFile zip, uint64_t size, pcr_arena *arena, pcr_npz *npz) {
    unz_global_info64 directory;
    PCR_TRY(check_zip(unzGetGlobalInfo64(zip, &directory)));
    if (directory.number_entry == 0 || directory.number_entry > PCR_MAX_ARRAYS)
        return PCR_FAIL(PCREM_ERR_FORMAT, "it must have from 1 to %d arrays", PCR_MAX_ARRAYS);
    const int64_t count = (int64_t)directory.number_entry;
    pcr_npy *arrays = PCR_TAKE(arena, pcr_npy, count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < count; i++) {
        PCR_TRY(check_zip(i == 0 ? unzGoToFirstFile(zip) : unzGoToNextFile(zip)));
        PCR_TRY(read_array(zip, &size, arena, &arrays[i]));
    }
    *npz = (pcr_npz){count, arrays};
    return PCREM_OK;
}

static pcrem_status read_and_close(FILE *file, int64_t size, const char *label, pcr_arena *arena,
                                   pcr_npz *npz) {
    zlib_filefunc64_def access;
    fill_fopen64_filefunc(&access);
    access.zopen64_file = adopt_file;
    access.zclose_file = leave_open;
    access.zerror_file = has_failed;
    unzFile zip = unzOpen2_64(file, &access);
    const pcrem_status status =
        zip ? read_arrays(zip, (uint64_t)size, arena, npz)
            : PCR_FAIL(PCREM_ERR_FORMAT, "not an .npz file, or one that is cut or corrupt");
    if (zip)
        unzClose(zip);
    fclose(file);
    return status ? PCR_FAIL(status, "%s: %s", label, pcrem_last_error()) : PCREM_OK;
}

pcrem_status pcr_npz_load(const char *path, pcr_arena *arena, pcr_npz *npz) {
    FILE *file = NULL;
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
