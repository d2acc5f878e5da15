/* Reading and saving a skeleton. */
#include "skeletal/skeleton.h"

#include "io/table_csv.h"
#include "mechanism/formats.h"
#include "report/directory.h"

static const char *const table_names[PCR_N_SKELETON_TABLES] = {"stages", "errors", "species"};

pcrem_status pcrem_skeleton_mechanism(const pcrem_skeleton *skeleton, pcrem_mechanism **mechanism) {
    PCR_NEED_OUTPUT(mechanism);
    PCR_NEED(skeleton);
    *mechanism = pcr_retain(skeleton->mechanism);
    return PCREM_OK;
}

pcrem_status pcrem_skeleton_table(const pcrem_skeleton *skeleton, const char *name,
                                  pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(skeleton);
    PCR_NEED(name);
    const int64_t index =
        pcr_names_find((pcr_names){PCR_N_SKELETON_TABLES, (const char **)table_names}, name);
    if (index < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "there is no table '%s', only stages, errors and species", name);
    *table = pcr_retain(skeleton->tables[index]);
    return PCREM_OK;
}

/* A format that cannot hold the mechanism must not cost the other, so its file only says why. */
static pcrem_status excuse(pcrem_status status, pcrem_buffer *text, const char *remark) {
    if (status != PCREM_ERR_UNSUPPORTED)
        return status;
    pcr_buffer_clear(text);
    pcr_buffer_print(text, "%s: %s\n", remark, pcrem_last_error());
    return pcr_buffer_check(text);
}

static pcrem_status add_mechanism(const pcrem_mechanism *mechanism, pcr_directory *directory) {
    pcrem_buffer **yaml = pcr_directory_add(directory, "skeletal", ".yaml"),
                 **chemkin = pcr_directory_add(directory, "skeletal", ".inp");
    PCR_TRY(pcr_buffer_create(yaml));
    PCR_TRY(pcr_buffer_create(chemkin));
    const pcrem_status as_yaml = pcr_write_yaml(mechanism, *yaml);
    PCR_TRY(excuse(as_yaml, *yaml, "# Use skeletal.inp"));
    const pcrem_status as_chemkin = pcr_write_chemkin(mechanism, *chemkin, *chemkin, *chemkin);
    return as_yaml == PCREM_OK ? excuse(as_chemkin, *chemkin, "! Use skeletal.yaml") : as_chemkin;
}

static pcrem_status render(const void *subject, pcr_directory *directory) {
    const pcrem_skeleton *skeleton = subject;
    for (int i = 0; i < PCR_N_SKELETON_TABLES; i++)
        PCR_TRY(pcr_table_to_csv(skeleton->tables[i],
                                 pcr_directory_add(directory, table_names[i], ".csv")));
    return add_mechanism(skeleton->mechanism, directory);
}

pcrem_status pcrem_skeleton_save(const pcrem_skeleton *skeleton, const char *directory) {
    PCR_NEED(skeleton);
    PCR_NEED(directory);
    pcr_job job;
    pcr_job_begin(&job, nullptr, "writing the mechanism");
    const pcrem_status status =
        pcr_save_directory(directory, PCR_N_SKELETON_TABLES + 2, render, skeleton);
    pcr_job_end(&job);
    return status;
}

PCR_DEFINE_DESTROY(skeleton)
