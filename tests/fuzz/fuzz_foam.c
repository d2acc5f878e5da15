/* Any files in a case are read to the last value and written back, or refused in valid UTF-8. The
 * input is split at each "\n@@" and a letter, which picks the file that the next bytes become. */
#include "core/numbers.h"
#include "core/text.h"
#include "io/utf8.h"
#include "pcrem/pcrem.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const char *const names[] = {"1/T",
                                    "1/O2",
                                    "1/U",
                                    "2/T",
                                    "2/O2",
                                    "1/Ydefault",
                                    "1/included",
                                    "constant/physicalProperties",
                                    "constant/polyMesh/points",
                                    "constant/polyMesh/faces",
                                    "constant/polyMesh/owner",
                                    "constant/polyMesh/neighbour",
                                    "constant/polyMesh/boundary",
                                    "constant/polyMesh/cellProcAddressing"};

static char root[PATH_MAX];

/* A capital letter puts the file in a collated folder. */
static void put_file(uint8_t letter, const uint8_t *bytes, size_t size) {
    char path[PATH_MAX];
    pcr_format(path, sizeof path, "%s/%s%s", root, letter < 'a' ? "processors2/" : "",
               names[(letter + 31) % 32 % PCR_COUNT(names)]);
    for (char *slash = path + strlen(root) + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

/* An input may name only files of its own case. */
static bool leaves_the_case(const uint8_t *bytes, size_t size) {
    static const char *const signs[] = {"\"/", "..", "include/", "ent/", "File/"};
    for (int64_t i = 0; i < PCR_COUNT(signs); i++)
        if (memmem(bytes, size, signs[i], strlen(signs[i])))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (leaves_the_case(bytes, size))
        return 0;
    const char *directory = getenv("TMPDIR");
    pcr_format(root, sizeof root, "%s/fuzz-foam-XXXXXX", directory ? directory : P_tmpdir);
    if (!mkdtemp(root))
        abort();
    uint8_t letter = 'a';
    for (const uint8_t *end = bytes + size; bytes;) {
        const uint8_t *mark = memmem(bytes, (size_t)(end - bytes), "\n@@", 3);
        if (mark && end - mark < 4)
            mark = nullptr;
        if (mark != bytes)
            put_file(letter, bytes, (size_t)((mark ? mark : end) - bytes));
        letter = mark ? mark[3] : 0;
        bytes = mark ? mark + 4 : nullptr;
    }
    pcrem_dataset *dataset = nullptr;
    pcrem_table *summary = nullptr;
    if ((pcrem_dataset_load(root, nullptr, &dataset) != PCREM_OK ||
         pcrem_dataset_summary(dataset, nullptr, &summary) != PCREM_OK ||
         pcrem_dataset_save_fields(dataset, root, nullptr) != PCREM_OK) &&
        pcr_utf8_length(pcrem_last_error()) <= 0)
        abort();
    pcrem_table_destroy(&summary);
    pcrem_dataset_destroy(&dataset);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return 0;
}
