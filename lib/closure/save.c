/* Writing a closure file. */
#include "closure/file.h"

#include <string.h>

static pcrem_status serialize(pcr_archive_writer *writer, pcrem_closure *self,
                              pcrem_buffer **bytes) {
    PCR_TRY(pcr_archive_begin(writer, PCR_CLOSURE_FORMAT, pcr_closure_net_count(self), self->nets));
    pcr_archive_put(writer, "species", PCR_NPY_TEXT, self->names.count, PCR_ABSENT,
                    self->names.items);
    pcr_archive_put(writer, "roles", PCR_NPY_INT64, self->names.count, PCR_ABSENT, self->roles);
    pcr_closure_member members[PCR_CLOSURE_MEMBERS];
    pcr_closure_list_members(self, members);
    for (const pcr_closure_member *array = members; array < members + PCR_CLOSURE_MEMBERS;
         array++) {
        const void *data;
        memcpy(&data, array->pointer, sizeof data);
        pcr_archive_put(writer, array->name, PCR_NPY_FLOAT64, array->n_rows, array->n_columns,
                        data);
    }
    pcr_archive_put(writer, "hold", PCR_NPY_INT64, PCR_ABSENT, PCR_ABSENT, &self->hold);
    return pcr_archive_finish(writer, pcr_closure_net_count(self), self->nets, bytes);
}

pcrem_status pcrem_closure_save(const pcrem_closure *closure, const char *path) {
    PCR_NEED(closure);
    PCR_NEED(path);
    pcr_archive_writer writer = {};
    pcrem_buffer *bytes = nullptr;
    pcrem_status status = serialize(&writer, (pcrem_closure *)closure, &bytes);
    if (status == PCREM_OK)
        status = pcr_files_save(1, &path, (const pcrem_buffer *[]){bytes});
    pcr_release(bytes);
    pcr_arena_free(&writer.arena);
    return status;
}
