/* What loading left out or converted. */
#include "dataset/handle.h"

#include "core/table.h"

#include <string.h>

/* Views share the notes, so a shared text is copied before it grows. */
static pcrem_status own_notes(pcrem_dataset *dataset) {
    const pcrem_buffer *old = dataset->notes;
    if (old && atomic_load(&old->object.references) == 1)
        return PCREM_OK;
    pcrem_buffer *copy = nullptr;
    PCR_TRY(pcr_buffer_create(&copy));
    if (old)
        pcr_buffer_append(copy, old->data, old->size);
    pcr_release(old);
    dataset->notes = copy;
    return PCREM_OK;
}

pcrem_status pcr_dataset_note(pcrem_dataset *dataset, const char *format, ...) {
    PCR_TRY(own_notes(dataset));
    va_list arguments;
    va_start(arguments, format);
    pcr_buffer_vprint(dataset->notes, format, arguments);
    va_end(arguments);
    pcr_buffer_append(dataset->notes, "", 1);
    return pcr_buffer_check(dataset->notes);
}

static int64_t next_note(const pcrem_buffer *notes, int64_t at) {
    return at + (int64_t)strlen(notes->data + at) + 1;
}

pcrem_status pcr_dataset_take_notes(pcrem_dataset *dataset, const pcrem_dataset *other) {
    enum { MOST_BYTES = 1 << 16 }; /* more, from thousands of files, would not be read */
    for (int64_t at = 0; other->notes && at < other->notes->size;
         at = next_note(other->notes, at)) {
        const char *note = other->notes->data + at;
        const pcrem_buffer *own = dataset->notes;
        if (!own || (own->size < MOST_BYTES &&
                     !memmem(own->data, (size_t)own->size, note, strlen(note) + 1)))
            PCR_TRY(pcr_dataset_note(dataset, "%s", note));
    }
    return PCREM_OK;
}

pcrem_status pcrem_dataset_notes(const pcrem_dataset *dataset, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(dataset);
    pcrem_table *made = pcr_table_new("note", "");
    const pcrem_buffer *notes = dataset->notes;
    for (int64_t at = 0; notes && at < notes->size; at = next_note(notes, at))
        pcr_table_add_text(made, notes->data + at);
    return pcr_table_finish(made, table);
}
