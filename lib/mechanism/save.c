#include "core/job.h"
#include "io/file.h"
#include "mechanism/formats.h"

#include <string.h>
#include <sys/stat.h>

enum { MECHANISM, THERMO, TRANSPORT, N_PARTS };

typedef struct {
    int64_t count;
    const char *paths[N_PARTS];
    pcrem_buffer *texts[N_PARTS];
} output;

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

/* The same options name databases to read and to write, and a database holds more than is saved. */
static pcrem_status spare_databases(const pcrem_mechanism *mechanism, const char *path) {
    for (int i = 0; i < 2; i++)
        if (mechanism->databases[i] && is_same_file(path, mechanism->databases[i]))
            return PCR_FAIL(
                PCREM_ERR_ARGUMENT,
                "%s holds the data that the mechanism was read with; save under another name",
                path);
    return PCREM_OK;
}

/* The text for a part: that of a new file, or the mechanism's own if the path is empty or its. */
static pcrem_status add_file(output *files, const char *path, pcrem_buffer **text) {
    for (int64_t i = 0; i < files->count; i++) {
        if (!*path || is_same_file(path, files->paths[i])) {
            *text = files->texts[i];
            return i == MECHANISM
                       ? PCREM_OK
                       : PCR_FAIL(PCREM_ERR_ARGUMENT, "thermo and transport both name %s", path);
        }
    }
    PCR_TRY(pcr_buffer_create(text));
    files->paths[files->count] = path;
    files->texts[files->count++] = *text;
    return PCREM_OK;
}

static pcrem_status save(const pcrem_mechanism *mechanism, const char *path,
                         const pcrem_options *options, output *files) {
    pcrem_buffer *parts[N_PARTS] = {};
    PCR_TRY(add_file(files, path, &parts[MECHANISM]));
    if (pcr_is_yaml_path(path)) {
        PCR_TRY(pcr_write_yaml(mechanism, parts[MECHANISM]));
    } else {
        PCR_TRY(add_file(files, pcr_option_text(options, PCR_OPTION_THERMO), &parts[THERMO]));
        PCR_TRY(add_file(files, pcr_option_text(options, PCR_OPTION_TRANSPORT), &parts[TRANSPORT]));
        PCR_TRY(pcr_write_chemkin(mechanism, parts[MECHANISM], parts[THERMO], parts[TRANSPORT]));
    }
    for (int64_t i = 0; i < files->count; i++) {
        PCR_TRY(spare_databases(mechanism, files->paths[i]));
        PCR_TRY(pcr_buffer_check(files->texts[i]));
    }
    return pcr_files_save(files->count, files->paths, (const pcrem_buffer *const *)files->texts);
}

pcrem_status pcrem_mechanism_save(const pcrem_mechanism *mechanism, const char *path,
                                  const pcrem_options *options) {
    PCR_NEED(mechanism);
    PCR_NEED(path);
    pcr_job job;
    output files = {};
    pcr_job_begin(&job, options, "writing the mechanism");
    const pcrem_status status = save(mechanism, path, options, &files);
    pcr_job_end(&job);
    for (int64_t i = 0; i < files.count; i++)
        pcr_release(files.texts[i]);
    return status == PCREM_ERR_UNSUPPORTED
               ? PCR_FAIL(status, "cannot write %s: %s", path, pcrem_last_error())
               : status;
}
