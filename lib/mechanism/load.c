#include "core/job.h"
#include "io/file.h"
#include "io/window.h"
#include "mechanism/formats.h"

bool pcr_is_yaml_path(const char *path) {
    return pcr_path_ends_with(path, ".yaml") || pcr_path_ends_with(path, ".yml") ||
           pcr_path_ends_with(path, ".yaml.gz") || pcr_path_ends_with(path, ".yml.gz");
}

pcrem_status pcr_mechanism_text(const char *path, pcrem_buffer **text) {
    return pcr_text_load(path, PCR_LARGEST_MECHANISM_FILE, text);
}

pcrem_status pcr_mechanism_parse(const char *path, char *text, const pcrem_options *options,
                                 pcrem_mechanism **mechanism) {
    pcr_job job;
    pcr_builder builder;
    pcr_job_begin(&job, options, "reading the mechanism");
    pcrem_status status = pcr_builder_begin(&builder, path);
    if (status == PCREM_OK)
        status = pcr_is_yaml_path(path) ? pcr_read_yaml(&builder, text, options)
                                        : pcr_read_chemkin(&builder, text, options);
    status = pcr_builder_finish(&builder, status, mechanism);
    pcr_job_end(&job);
    return status;
}

pcrem_status pcrem_mechanism_load(const char *path, const pcrem_options *options,
                                  pcrem_mechanism **mechanism) {
    PCR_NEED_OUTPUT(mechanism);
    PCR_NEED(path);
    if (pcr_path_ends_with(path, ".cti") || pcr_path_ends_with(path, ".xml"))
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "%s: convert Cantera's old formats to YAML, with its cti2yaml or ctml2yaml",
                        path);
    pcrem_buffer *text = nullptr;
    PCR_TRY(pcr_mechanism_text(path, &text));
    const pcrem_status status = pcr_mechanism_parse(path, text->data, options, mechanism);
    pcr_release(text);
    return status;
}
