#include "dataset/foam_save.h"

#include "core/text.h"
#include "dataset/foam_survey.h"
#include "foam/output.h"
#include "pcrem/foam.h"

#include <inttypes.h>
#include <string.h>

struct pcr_foam_writer {
    const pcr_foam_fields *fields;
    const pcrem_dataset *dataset;
    pcr_foam_survey *survey;
    const char **names;
    int64_t *first_rows; /* for each time of the survey; -1 if the dataset lacks it */
    pcr_foam_output output;
    double *values; /* a column of one time, in the mesh's arena */
    pcr_arena arena, mesh_arena;
};

static pcrem_status name_fields(pcr_foam_writer *self, const char *tag) {
    const pcr_foam_fields *fields = self->fields;
    self->names = PCR_TAKE(&self->arena, const char *, fields->count);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t k = 0; k < fields->count; k++) {
        char name[2 * NAME_MAX];
        pcr_format(name, sizeof name, PCR_FOAM_PREFIX "%s%s%s%s", tag, *tag ? "_" : "",
                   fields->quantities[k], fields->endings ? fields->endings[k] : "");
        PCR_TRY(pcr_foam_check_name(name));
        if (pcr_names_find_exact((pcr_names){k, self->names}, name) >= 0)
            return PCR_FAIL(PCREM_ERR_DATA, "two fields would be named '%s'", name);
        self->names[k] = pcr_arena_string(&self->arena, name);
        PCR_TRY(pcr_arena_check(&self->arena));
    }
    return PCREM_OK;
}

/* The data may have been through a file of floats. */
static pcrem_status has_time(const pcrem_dataset *dataset, int64_t column, int64_t row, double time,
                             bool *has) {
    double value = 0;
    PCR_TRY(pcr_dataset_read(dataset, 1, &column, row, 1, &value, 1));
    *has = *has && (value == time || value == (float)time);
    return PCREM_OK;
}

static pcrem_status match_rows(pcr_foam_writer *self, const char *path) {
    const pcr_foam_times times = self->survey->times;
    const int64_t n_rows = pcrem_dataset_row_count(self->dataset);
    const int64_t column = pcr_dataset_find_exact(self->dataset, "t");
    self->first_rows = PCR_TAKE(&self->arena, int64_t, times.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    int64_t row = 0;
    for (int64_t i = 0; i < times.count; i++) {
        const int64_t end = row + times.items[i].mesh.cells->count;
        bool is_there = column < 0 || (end > row && end <= n_rows);
        if (column >= 0 && is_there) {
            PCR_TRY(has_time(self->dataset, column, row, times.items[i].place.time, &is_there));
            PCR_TRY(has_time(self->dataset, column, end - 1, times.items[i].place.time, &is_there));
        }
        self->first_rows[i] = is_there ? row : -1;
        row = is_there ? end : row;
    }
    if (row == n_rows && n_rows > 0)
        return PCREM_OK;
    if (column < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the data have %" PRId64
                        " rows and no column 't', but the times of %s have "
                        "%" PRId64 " cells in all",
                        n_rows, path, row);
    return PCR_FAIL(PCREM_ERR_DATA,
                    "from row %" PRId64 " on, the data are not all the cells of a time of %s", row,
                    path);
}

static pcrem_status check_places(const pcr_foam_writer *self) {
    const pcr_foam_times times = self->survey->times;
    for (int64_t i = 0; i < times.count; i++)
        for (int64_t k = 0; k < self->fields->count && self->first_rows[i] >= 0; k++)
            PCR_TRY(pcr_foam_check_free(times.items[i].place, self->names[k]));
    return PCREM_OK;
}

static const char *dimensions_of(const pcr_foam_survey *survey, const char *quantity) {
    const size_t length = strcspn(quantity, ":"); /* U:0 */
    for (int64_t k = 0; k < survey->n_variables; k++) {
        const pcr_foam_variable *variable = &survey->variables[k];
        if (strcmp(variable->name, quantity) == 0 ||
            (strncmp(variable->name, quantity, length) == 0 && !variable->name[length]))
            return variable->dimensions;
    }
    if (strncmp(quantity, "S_", 2) == 0)
        return strcmp(quantity, "S_T") == 0 ? "0 0 -1 1 0 0 0" : "0 0 -1 0 0 0 0";
    return strcmp(quantity, "D") == 0 || strncmp(quantity, "D_", 2) == 0 ? "0 2 -1 0 0 0 0" : "";
}

pcrem_status pcr_foam_write(const pcr_foam_writer *writer, int64_t field, const double *values) {
    pcr_foam_output output = writer->output;
    output.name = writer->names[field];
    output.dimensions = dimensions_of(writer->survey, writer->fields->quantities[field]);
    output.values = values;
    return pcr_foam_output_save(&output);
}

/* That of the time's first field, which the user's build of OpenFOAM can read. */
static pcrem_status find_encoding(const pcr_foam_survey *survey, const pcr_foam_time *time,
                                  pcr_foam_encoding *encoding) {
    pcr_foam_walk walk = {.place = time->place};
    for (int64_t k = survey->n_variables - 1; k >= 0; k--)
        if (pcr_foam_find_file(time->files, survey->variables[k].name) >= 0)
            walk.name = survey->variables[k].name;
    pcr_arena arena = {};
    pcr_foam_field field;
    const pcrem_status status = pcr_foam_walk_field(&walk, 0, false, &arena, &field);
    *encoding = (pcr_foam_encoding){};
    if (status == PCREM_OK && (field.stored || walk.file.input->encoding.scalar_width))
        *encoding = walk.file.input->encoding;
    pcr_foam_file_close(&walk.file);
    pcr_arena_free(&arena);
    return status == PCREM_ERR_UNSUPPORTED ? PCREM_OK : status;
}

static pcrem_status write_time(pcr_foam_writer *self, const pcr_foam_time *time, int64_t first) {
    const pcr_foam_cells *cells = time->mesh.cells;
    if (!self->output.time || self->output.time->mesh.cells != cells) {
        pcr_arena_free(&self->mesh_arena);
        PCR_TRY(pcr_foam_gather_patches(cells, &self->mesh_arena, &self->output.patches));
        self->values = PCR_TAKE(&self->mesh_arena, double, cells->count);
        PCR_TRY(pcr_arena_check(&self->mesh_arena));
    }
    self->output.time = time;
    PCR_TRY(find_encoding(self->survey, time, &self->output.encoding));
    pcrem_dataset *rows = nullptr;
    PCR_TRY(pcrem_dataset_slice(self->dataset, first, cells->count, &rows));
    const pcrem_status status =
        self->fields->write_time(self->fields->context, self, rows, self->values);
    pcr_release(rows);
    return status;
}

static pcrem_status save(pcr_foam_writer *self, const pcr_job *job, const char *path,
                         const pcrem_options *options) {
    PCR_TRY(name_fields(self, pcr_option_text(options, PCR_OPTION_FIELD_TAG)));
    PCR_TRY(pcr_foam_survey_create(path, options, &self->survey));
    PCR_TRY(match_rows(self, path));
    PCR_TRY(check_places(self));
    const pcr_foam_times times = self->survey->times;
    for (int64_t i = 0; i < times.count; i++) {
        PCR_TRY(pcr_job_report(job, (double)i / (double)times.count));
        if (self->first_rows[i] >= 0)
            PCR_TRY(write_time(self, &times.items[i], self->first_rows[i]));
    }
    return pcr_job_report(job, 1);
}

pcrem_status pcr_foam_save(const pcr_foam_fields *fields, const pcrem_dataset *dataset,
                           const char *path, const pcrem_options *options) {
    pcr_foam_writer self = {.fields = fields, .dataset = dataset};
    pcr_job job;
    pcr_job_begin(&job, options, "writing fields");
    const pcrem_status status = save(&self, &job, path, options);
    pcr_job_end(&job);
    pcr_release(self.survey);
    pcr_arena_free(&self.arena);
    pcr_arena_free(&self.mesh_arena);
    return status;
}

static pcrem_status write_columns(const void *context, const pcr_foam_writer *writer,
                                  const pcrem_dataset *rows, double *values) {
    const pcr_foam_fields *fields = context;
    for (int64_t k = 0; k < fields->count; k++) {
        PCR_TRY(pcrem_dataset_read(rows, fields->quantities[k], 0, pcrem_dataset_row_count(rows),
                                   PCREM_FLOAT64, values, 1));
        PCR_TRY(pcr_foam_write(writer, k, values));
    }
    return PCREM_OK;
}

pcrem_status pcrem_dataset_save_fields(const pcrem_dataset *dataset, const char *path,
                                       const pcrem_options *options) {
    PCR_NEED(dataset);
    PCR_NEED(path);
    const pcr_names names = pcr_dataset_names(dataset);
    pcr_arena arena = {};
    pcr_foam_fields fields = {0, PCR_TAKE(&arena, const char *, names.count), nullptr,
                              write_columns, &fields};
    PCR_TRY(pcr_arena_check(&arena));
    for (int64_t k = 0; k < names.count; k++)
        if (names.items[k][1] || !strchr("txyz", names.items[k][0]))
            fields.quantities[fields.count++] = names.items[k];
    const pcrem_status status = pcr_foam_save(&fields, dataset, path, options);
    pcr_arena_free(&arena);
    return status;
}
