/* Any bytes, as delimited or Tecplot text, are loaded and read, or refused in valid UTF-8. */
#include "core/text.h"
#include "io/utf8.h"
#include "pcrem/dataset.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const int file = memfd_create("input", 0);
    if (file < 0 || write(file, bytes, size) != (ssize_t)size)
        abort();
    char path[64];
    pcr_format(path, sizeof path, "/proc/self/fd/%d", file);
    pcrem_dataset *dataset = nullptr;
    pcrem_table *summary = nullptr;
    /* A converted column is computed when it is read, and may be refused only then. */
    if ((pcrem_dataset_load(path, nullptr, &dataset) != PCREM_OK ||
         pcrem_dataset_summary(dataset, nullptr, &summary) != PCREM_OK) &&
        pcr_utf8_length(pcrem_last_error()) <= 0)
        abort();
    pcrem_table_destroy(&summary);
    pcrem_dataset_destroy(&dataset);
    close(file);
    return 0;
}
