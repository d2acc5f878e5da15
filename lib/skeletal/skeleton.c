/* Reading and saving a skeleton. */
#include "skeletal/skeleton.h"

#include "io/table_csv.h"
#include "mechanism/formats.h"
#include "mechanism/twins.h"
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

static pcrem_status add_mechanism(const pcrem_mechanism *mechanism, pcr_directory *directory,
                                  pcr_arena *arena) {
    int64_t *twins = NULL;
    PCR_TRY(pcr_find_twins(mechanism, PCR_SAME_EQUATION, arena, &twins));
    pcrem_buffer **yaml = pcr_directory_add(directory, "skeletal", ".yaml");
    PCR_TRY(pcr_buffer_create(yaml));
    PCR_TRY(pcr_write_yaml(mechanism, twins, *yaml));
    PCR_TRY(pcr_buffer_check(*yaml));

    pcrem_buffer **chemkin = pcr_directory_add(directory, "skeletal", ".inp");
    PCR_TRY(pcr_buffer_create(chemkin));
    const pcrem_status status = pcr_write_chemkin(mechanism, twins, *chemkin, *chemkin, *chemkin);
    if (status == PCREM_ERR_UNSUPPORTED) { /* which must not cost the other files */
        pcr_buffer_clear(*chemkin);
        pcr_buffer_print(*chemkin, "! Use skeletal.yaml: %s\n", pcrem_last_error());
    } else {
        PCR_TRY(status);
    }
    return pcr_buffer_check(*chemkin);
}

static pcrem_status render(const void *subject, pcr_directory *directory) {
    const pcrem_skeleton *skeleton = subject;
    for (int i = 0; i < PCR_N_SKELETON_TABLES; i++)
        PCR_TRY(pcr_table_to_csv(skeleton->tables[i],
                                 pcr_directory_add(directory, table_names[i], ".csv")));
    pcr_arena arena = {0};
    const pcrem_status status = add_mechanism(skeleton->mechanism, directory, &arena);
    pcr_arena_free(&arena);
    return status;
}

pcrem_status pcrem_skeleton_save(const pcrem_skeleton *skeleton, const char *directory) {
    PCR_NEED(skeleton);
    PCR_NEED(directory);
    pcr_job job;
    pcr_job_begin(&job, NULL, "writing the mechanism");
    const pcrem_status status =
        pcr_save_directory(directory, PCR_N_SKELETON_TABLES + 2, render, skeleton);
    pcr_job_end(&job);
    return status;
}

PCR_DEFINE_DESTROY(skeleton)
