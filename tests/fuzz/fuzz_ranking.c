/* Any bytes as a ranking: one that is read has a name in every row. */
#include "core/text.h"
#include "selection/ranking_file.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char path[64];
    const int file = memfd_create("ranking", 0);
    pcr_format(path, sizeof path, "/proc/self/fd/%d", file);
    if (write(file, bytes, size) != (ssize_t)size)
        abort();
    pcrem_table *ranking = nullptr;
    if (pcr_read_ranking(path, &ranking) == PCREM_OK)
        for (int64_t row = 0; row < pcrem_table_row_count(ranking); row++)
            if (!pcrem_table_text(ranking, row, 0))
                abort();
    pcrem_table_destroy(&ranking);
    close(file);
    return 0;
}
