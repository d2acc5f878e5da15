/* Reading a closure file. Nothing in it is trusted. */
#include "closure/file.h"

#include "core/numbers.h"

#include <string.h>

void pcr_closure_list_members(pcrem_closure *self,
                              pcr_closure_member members[PCR_CLOSURE_MEMBERS]) {
    const int64_t n = self->n_retained;
    const pcr_closure_member list[PCR_CLOSURE_MEMBERS] = {
        {"element_shares", n, self->n_elements, &self->element_shares},
        {"region_lower", self->region.n_boxes, n + 1, &self->region.lower},
        {"region_upper", self->region.n_boxes, n + 1, &self->region.upper},
        {"region_per_range", n + 1, PCR_ABSENT, &self->region.per_range},
        {"peaks", self->names.count, PCR_ABSENT, &self->peaks},
        {"errors", self->names.count + 2, PCR_ABSENT, &self->errors},
        {"fold", pcr_retrieved_count(self), n, &self->fold},
        {"enthalpies", PCR_ENTHALPY_ROWS, n, &self->enthalpies},
        {"ranges", PCR_N_CONDITION_ROWS, 2, &self->ranges},
        {"inputs", pcr_closure_inputs(self, PCR_CHANGE_NET), 4, &self->inputs},
        {"units", n, PCR_ABSENT, &self->units}};
    memcpy(members, list, sizeof list);
}

static pcrem_status read_counts(pcr_archive_reader *reader, pcrem_closure *self) {
    self->names.items = pcr_archive_get(reader, "species", PCR_NPY_TEXT, PCR_ANY, PCR_ABSENT);
    self->names.count = reader->shape[0];
    self->roles = pcr_archive_get(reader, "roles", PCR_NPY_INT64, self->names.count, PCR_ABSENT);
    pcr_archive_get(reader, "element_shares", PCR_NPY_FLOAT64, PCR_ANY, PCR_ANY);
    self->n_retained = reader->shape[0];
    self->n_elements = reader->shape[1];
    pcr_archive_get(reader, "region_lower", PCR_NPY_FLOAT64, PCR_ANY, PCR_ANY);
    self->region = (pcr_boxes){.n_boxes = reader->shape[0], .n_axes = self->n_retained + 1};
    PCR_TRY(reader->status);
    if (self->n_retained < 1 || self->n_retained > pcr_min(self->names.count, PCR_MAX_RETAINED) ||
        self->n_elements > PCR_MAX_CLOSURE_ELEMENTS)
        return pcr_archive_refuse(reader, "element_shares", "has an impossible shape");
    for (int64_t k = 0; k < self->names.count; k++)
        if (self->roles[k] < 0 || self->roles[k] > PCR_ABSENT_SPECIES ||
            (self->roles[k] <= PCR_ADDED) != (k < self->n_retained))
            return pcr_archive_refuse(reader, "roles", "does not put the retained species first");
    return PCREM_OK;
}

static pcrem_status read_closure(pcr_archive_reader *reader, void *object) {
    pcrem_closure *self = object;

    PCR_TRY(read_counts(reader, self));
    pcr_closure_member members[PCR_CLOSURE_MEMBERS];
    pcr_closure_list_members(self, members);
    for (const pcr_closure_member *array = members; array < members + PCR_CLOSURE_MEMBERS;
         array++) {
        const void *data =
            pcr_archive_get(reader, array->name, PCR_NPY_FLOAT64, array->n_rows, array->n_columns);
        memcpy(array->pointer, &data, sizeof data);
    }
    const int64_t *hold = pcr_archive_get(reader, "hold", PCR_NPY_INT64, PCR_ABSENT, PCR_ABSENT);
    PCR_TRY(reader->status);
    self->hold = *hold;
    if (self->hold != 0 && self->hold != 1)
        return pcr_archive_refuse(reader, "hold", "is neither 0 nor 1");
    for (int64_t i = 0; i < PCR_N_CONDITION_ROWS; i++)
        if (!(self->ranges[i][0] > 0 && self->ranges[i][0] <= self->ranges[i][1]))
            return pcr_archive_refuse(reader, "ranges", "holds impossible bounds");
    for (pcr_closure_net net = PCR_CHANGE_NET; net < pcr_closure_net_count(self); net++) {
        PCR_TRY(
            pcr_archive_get_network(reader, net, pcr_closure_inputs(self, net), &self->nets[net]));
        if (pcr_net_outputs(&self->nets[net]) != pcr_closure_outputs(self, net))
            return pcr_archive_refuse(reader, "species", "does not match the networks");
    }
    return PCREM_OK;
}

static pcrem_status load(pcr_archive_source source, pcrem_closure **closure) {
    pcrem_closure *self = pcr_object_new(sizeof *self, nullptr);
    if (!self)
        return PCR_FAIL_MEMORY();
    const pcrem_status status =
        pcr_archive_load(source, PCR_CLOSURE_FORMAT, &self->object.arena, read_closure, self);
    return PCR_DELIVER(status, self, closure);
}

pcrem_status pcrem_closure_load(const char *path, pcrem_closure **closure) {
    PCR_NEED_OUTPUT(closure);
    PCR_NEED(path);
    return load((pcr_archive_source){.path = path}, closure);
}

pcrem_status pcrem_closure_load_memory(const void *bytes, int64_t size, pcrem_closure **closure) {
    PCR_NEED_OUTPUT(closure);
    PCR_NEED(bytes);
    return load((pcr_archive_source){.bytes = bytes, .size = size}, closure);
}
