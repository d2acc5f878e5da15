/* A hybrid model's .npz file, whose arrays docs/hybrid.md lists. */
#include "hybrid/hybrid.h"
#include "mechanism/formats.h"
#include "model/archive.h"

static const pcr_file_format format = {"hybrid", 1};

static void put_one(pcr_archive_writer *writer, const char *name, pcr_npy_type type,
                    const void *value) {
    pcr_archive_put(writer, name, type, PCR_ABSENT, PCR_ABSENT, value);
}

static pcrem_status render(const pcrem_hybrid *hybrid, pcr_archive_writer *writer,
                           pcrem_buffer *yaml, pcrem_buffer **bytes) {
    PCR_TRY(pcr_write_yaml(hybrid->mechanism, yaml));
    PCR_TRY(pcr_archive_begin(writer, format, hybrid->n_nets, hybrid->nets));
    const char *recipe = hybrid->follows_paper ? "paper" : "default";
    put_one(writer, "mechanism", PCR_NPY_TEXT, &yaml->data);
    put_one(writer, "fuel", PCR_NPY_TEXT, &hybrid->fuel);
    put_one(writer, "oxidizer", PCR_NPY_TEXT, &hybrid->oxidizer);
    put_one(writer, "recipe", PCR_NPY_TEXT, &recipe);
    put_one(writer, "n_founded", PCR_NPY_INT64, &hybrid->n_founded);
    put_one(writer, "n_leaders", PCR_NPY_INT64, &hybrid->n_leaders);
    put_one(writer, "damping", PCR_NPY_FLOAT64, &hybrid->damping);
    put_one(writer, "duration", PCR_NPY_FLOAT64, &hybrid->duration);
    pcr_archive_put(writer, "ranges", PCR_NPY_FLOAT64, PCR_N_CONDITIONS, 2, hybrid->ranges);
    pcr_archive_put(writer, "tracked", PCR_NPY_INT64, hybrid->n_tracked, PCR_ABSENT,
                    hybrid->tracked);
    pcr_archive_put(writer, "scales", PCR_NPY_FLOAT64, hybrid->n_tracked, PCR_ABSENT,
                    hybrid->scales);
    pcr_archive_put(writer, "errors", PCR_NPY_FLOAT64, hybrid->n_nets, PCR_ABSENT, hybrid->errors);
    pcr_archive_put(writer, "checks", PCR_NPY_FLOAT64, hybrid->n_checks, PCR_CHECK_WIDTH,
                    hybrid->checks);
    return pcr_archive_finish(writer, hybrid->n_nets, hybrid->nets, bytes);
}

pcrem_status pcrem_hybrid_save(const pcrem_hybrid *hybrid, const char *path) {
    PCR_NEED(hybrid);
    PCR_NEED(path);
    pcrem_buffer *yaml = nullptr, *bytes = nullptr;
    PCR_TRY(pcr_buffer_create(&yaml));
    pcr_archive_writer writer = {};
    pcrem_status status = render(hybrid, &writer, yaml, &bytes);
    if (status == PCREM_OK)
        status = pcr_files_save(1, &path, (const pcrem_buffer *[]){bytes});
    pcr_arena_free(&writer.arena);
    pcr_release(bytes);
    pcr_release(yaml);
    return status;
}

/* Leaves the value as it is if the array is at fault. */
static void get_one(pcr_archive_reader *reader, const char *name, pcr_npy_type type, void *value) {
    const void *found = pcr_archive_get(reader, name, type, PCR_ABSENT, PCR_ABSENT);
    if (found)
        memcpy(value, found, pcr_npy_item_size(type));
}

static pcrem_status read_settings(pcr_archive_reader *reader, pcrem_hybrid *hybrid) {
    char *yaml = nullptr;
    const char *recipe = "";
    get_one(reader, "mechanism", PCR_NPY_TEXT, (void *)&yaml);
    get_one(reader, "fuel", PCR_NPY_TEXT, (void *)&hybrid->fuel);
    get_one(reader, "oxidizer", PCR_NPY_TEXT, (void *)&hybrid->oxidizer);
    get_one(reader, "recipe", PCR_NPY_TEXT, (void *)&recipe);
    get_one(reader, "n_founded", PCR_NPY_INT64, &hybrid->n_founded);
    get_one(reader, "n_leaders", PCR_NPY_INT64, &hybrid->n_leaders);
    get_one(reader, "damping", PCR_NPY_FLOAT64, &hybrid->damping);
    get_one(reader, "duration", PCR_NPY_FLOAT64, &hybrid->duration);
    const double *ranges = pcr_archive_get(reader, "ranges", PCR_NPY_FLOAT64, PCR_N_CONDITIONS, 2);
    PCR_TRY(reader->status);
    memcpy(hybrid->ranges, ranges, sizeof hybrid->ranges);
    hybrid->follows_paper = strcmp(recipe, "paper") == 0;
    if (!hybrid->follows_paper && strcmp(recipe, "default") != 0)
        return pcr_archive_refuse(reader, "recipe", "is neither default nor paper");
    if (!(hybrid->damping >= 0 && hybrid->damping < 1e9))
        return pcr_archive_refuse(reader, "damping", "is out of range");
    if (!(hybrid->duration > 0 && hybrid->duration < 1e30))
        return pcr_archive_refuse(reader, "duration", "is out of range");
    for (int i = 0; i < PCR_N_CONDITIONS; i++)
        if (hybrid->ranges[i][0] <= 0 || hybrid->ranges[i][1] < hybrid->ranges[i][0])
            return pcr_archive_refuse(reader, "ranges", "must be positive and rising");
    const pcrem_status status =
        pcr_mechanism_parse("mechanism.yaml", yaml, nullptr, &hybrid->mechanism);
    if (status != PCREM_OK && status != PCREM_ERR_MEMORY)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: %s", reader->label, pcrem_last_error());
    return status;
}

static pcrem_status read_tracked(pcr_archive_reader *reader, pcrem_hybrid *hybrid) {
    const int64_t n_species = hybrid->mechanism->names.count;
    hybrid->tracked = pcr_archive_get(reader, "tracked", PCR_NPY_INT64, PCR_ANY, PCR_ABSENT);
    const int64_t count = hybrid->n_tracked = reader->shape[0];
    hybrid->scales = pcr_archive_get(reader, "scales", PCR_NPY_FLOAT64, count, PCR_ABSENT);
    PCR_TRY(reader->status);
    if (hybrid->n_founded < 1 || hybrid->n_founded > n_species)
        return pcr_archive_refuse(reader, "n_founded", "is out of range");
    if (hybrid->n_leaders < 1 || hybrid->n_leaders > pcr_min(count, PCR_MAX_LEADERS))
        return pcr_archive_refuse(reader, "n_leaders", "is out of range");
    for (int64_t i = 0; i < count; i++) {
        const int64_t k = hybrid->tracked[i];
        if (count > PCR_MAX_TRACKED || pcr_hybrid_place(hybrid, k) != i ||
            (i == 0 ? k != n_species : k < 0 || k >= n_species))
            return pcr_archive_refuse(reader, "tracked", "must hold T and then distinct species");
        if (hybrid->scales[i] <= 0)
            return pcr_archive_refuse(reader, "scales", "must be positive");
    }
    return PCREM_OK;
}

static pcrem_status read_networks(pcr_archive_reader *reader, pcrem_hybrid *hybrid) {
    PCR_TRY(pcr_hybrid_place_nets(hybrid));
    hybrid->errors = pcr_archive_get(reader, "errors", PCR_NPY_FLOAT64, hybrid->n_nets, PCR_ABSENT);
    hybrid->checks = pcr_archive_get(reader, "checks", PCR_NPY_FLOAT64, PCR_ANY, PCR_CHECK_WIDTH);
    hybrid->n_checks = reader->shape[0];
    PCR_TRY(reader->status);
    for (int64_t i = 0; i < hybrid->n_nets; i++) {
        pcr_net *net = &hybrid->nets[i];
        const int64_t target = net->first_target;
        PCR_TRY(pcr_archive_get_network(reader, i, pcr_hybrid_input_count(hybrid), net));
        net->first_target = target;
        if (pcr_net_outputs(net) != pcr_hybrid_output_count(hybrid, i))
            return pcr_archive_refuse(reader, "tracked", "does not match the networks' outputs");
    }
    return PCREM_OK;
}

static pcrem_status read_hybrid(pcr_archive_reader *reader, void *object) {
    pcrem_hybrid *hybrid = object;
    PCR_TRY(read_settings(reader, hybrid));
    PCR_TRY(read_tracked(reader, hybrid));
    PCR_TRY(read_networks(reader, hybrid));
    return pcr_chemistry_create(hybrid->mechanism, &hybrid->chemistry);
}

pcrem_status pcrem_hybrid_load(const char *path, pcrem_hybrid **hybrid) {
    PCR_NEED_OUTPUT(hybrid);
    PCR_NEED(path);
    pcrem_hybrid *made = pcr_hybrid_new();
    if (!made)
        return PCR_FAIL_MEMORY();
    const pcrem_status status = pcr_archive_load((pcr_archive_source){.path = path}, format,
                                                 &made->object.arena, read_hybrid, made);
    return PCR_DELIVER(status, made, hybrid);
}
