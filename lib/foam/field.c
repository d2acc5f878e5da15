#include "foam/field.h"

#include "core/numbers.h"
#include "core/text.h"

#include <inttypes.h>

int pcr_foam_field_components(const char *class_name) {
    static const char *const classes[] = {"volScalarField", "volScalarField::Internal",
                                          "volVectorField", "volVectorField::Internal"};
    const int64_t found =
        pcr_names_find_exact((pcr_names){PCR_COUNT(classes), (const char **)classes}, class_name);
    return found < 0 ? 0 : found < 2 ? 1 : 3;
}

static bool is_word(pcr_names words, int64_t i, const char *text) {
    return i < words.count && strcmp(words.items[i], text) == 0;
}

static pcrem_status need_value(pcr_foam_input *input, const pcr_foam_entry *root,
                               const char *keyword, pcr_arena *arena, pcr_foam_value *value) {
    const pcr_foam_entry *entry = pcr_foam_find(root, keyword);
    if (!entry)
        return PCR_FOAM_FAIL_CUT(input, "the file ends without the entry '%s'", keyword);
    return pcr_foam_expand(entry, input->path, arena, value);
}

/* Exponents, as in [0 1 -1 0 0 0 0], or units, as in [m/s] and []. */
static pcrem_status take_dimensions(const char *path, pcr_names words, char *dimensions) {
    if (!is_word(words, 0, "[") || !is_word(words, words.count - 1, "]"))
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: the dimensions are not one list in brackets", path);
    bool has_any = false;
    int length = 0;
    for (int64_t i = 1; i < words.count - 1 && length < PCR_FOAM_DIMENSIONS_SIZE; i++) {
        double exponent = 0;
        if (pcr_foam_is_number(words.items[i], &exponent))
            has_any |= !pcr_is_finite(exponent) || exponent != 0;
        else
            has_any |= !is_word(words, i, "dimless") && !is_word(words, i, "kg/kg");
        length += pcr_format(dimensions + length, (size_t)(PCR_FOAM_DIMENSIONS_SIZE - length),
                             i > 1 ? " %s" : "%s", words.items[i]);
    }
    if (!has_any)
        dimensions[0] = '\0';
    return PCREM_OK;
}

/* openfoam.org allows a unit beside a value. Those that change nothing are passed over. */
static pcrem_status skip_unit(const char *path, pcr_names words, int64_t *i) {
    if (!is_word(words, *i, "["))
        return PCREM_OK;
    ++*i;
    *i += is_word(words, *i, "K") || is_word(words, *i, "Pa") || is_word(words, *i, "m/s");
    if (is_word(words, (*i)++, "]"))
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_UNSUPPORTED, "%s: only OpenFOAM can convert its value's unit", path);
}

static pcrem_status take_uniform(const char *path, pcr_names words, pcr_foam_field *field) {
    const bool is_vector = field->n_components > 1;
    int64_t i = is_word(words, 0, "uniform");
    PCR_TRY(skip_unit(path, words, &i));
    bool is_right = !is_vector || is_word(words, i++, "(");
    for (int k = 0; k < field->n_components && is_right; k++)
        is_right = i < words.count && pcr_foam_is_number(words.items[i++], &field->uniform[k]);
    is_right = is_right && (!is_vector || is_word(words, i++, ")"));
    if (is_right)
        PCR_TRY(skip_unit(path, words, &i));
    if (is_right && i == words.count)
        return PCREM_OK;
    const int64_t wrong = pcr_min(is_right ? i : pcr_max(i - 1, 0), words.count - 1);
    return PCR_FAIL(PCREM_ERR_FORMAT,
                    "%s: the cell values should be 'uniform' and a %s, or a 'nonuniform' list, and "
                    "then ';', but have '%s'",
                    path, is_vector ? "vector" : "number",
                    wrong < 0 ? "" : pcr_quote(words.items[wrong]).text);
}

static bool has_boundary(const pcr_foam_file *file) { return !strchr(file->class_name, ':'); }

static pcrem_status check_boundary(pcr_foam_file *file, const pcr_foam_entry *root) {
    if (!has_boundary(file) || pcr_foam_find(root, "boundaryField"))
        return PCREM_OK;
    return PCR_FOAM_FAIL_CUT(file->input, "the file ends without the entry 'boundaryField'");
}

pcrem_status pcr_foam_field_read(pcr_foam_file *file, const char *case_path, bool to_the_end,
                                 pcr_arena *arena, pcr_foam_field *field) {
    pcr_foam_input *input = file->input;
    *field = (pcr_foam_field){.n_components = pcr_foam_field_components(file->class_name)};
    if (!file->class_name[0])
        return pcr_foam_fail_expecting(input, "a FoamFile header with a class");
    if (field->n_components == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s holds a %s, not a scalar or vector field of cells",
                        input->path, file->class_name);
    const char *keyword = has_boundary(file) ? "internalField" : "value";
    const pcr_foam_reading reading = {arena, case_path, to_the_end ? nullptr : keyword,
                                      field->n_components};
    const pcr_foam_entry *root = nullptr;
    PCR_TRY(pcr_foam_read_dictionary(input, &reading, &root));
    pcr_foam_value value;
    PCR_TRY(need_value(input, root, "dimensions", arena, &value));
    PCR_TRY(take_dimensions(input->path, value.words, field->dimensions));
    PCR_TRY(need_value(input, root, keyword, arena, &value));
    if (!value.stored || !value.stored->ended_reading)
        PCR_TRY(check_boundary(file, root));
    field->stored = value.stored;
    if (!value.stored)
        return take_uniform(input->path, value.words, field);
    if (value.stored->list.n_components != field->n_components)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: its list is not of the type that a %s holds",
                        input->path, file->class_name);
    return PCREM_OK;
}

pcrem_status pcr_foam_field_check(const pcr_foam_file *file, const pcr_foam_field *field,
                                  int n_components, int64_t n_cells) {
    if (field->n_components != n_components)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s is a %s, unlike the other files of its field",
                        file->input->path, file->class_name);
    if (!field->stored || field->stored->list.count == n_cells)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_FORMAT,
                    "%s has %" PRId64 " values, but its mesh has %" PRId64 " cells",
                    field->stored->path, field->stored->list.count, n_cells);
}

static pcrem_status read_stored(pcr_foam_input *input, const pcr_foam_stored_list *stored,
                                double *values) {
    input->encoding = stored->encoding;
    PCR_TRY(pcr_foam_seek(input, stored->list.offset));
    input->line = stored->list.line;
    return pcr_foam_list_scalars(input, &stored->list, values);
}

/* What follows the values shows that the file is whole, and brings gzip to its checksum. */
static pcrem_status read_rest(pcr_foam_file *file, const pcr_foam_reading *reading) {
    const pcr_foam_entry *rest = nullptr;
    PCR_TRY(pcr_foam_expect(file->input, ';'));
    PCR_TRY(pcr_foam_read_dictionary(file->input, reading, &rest));
    if (pcr_foam_find(rest, "internalField"))
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s has 'internalField' twice", file->input->path);
    return check_boundary(file, rest);
}

pcrem_status pcr_foam_field_values(pcr_foam_file *file, const char *case_path, pcr_arena *arena,
                                   const pcr_foam_field *field, int64_t n_cells, double *values) {
    if (!field->stored) {
        for (int64_t i = 0; i < n_cells * field->n_components; i++)
            values[i] = field->uniform[i % field->n_components];
        return PCREM_OK;
    }
    if (field->stored->ended_reading) {
        PCR_TRY(pcr_foam_list_scalars(file->input, &field->stored->list, values));
        return read_rest(file, &(pcr_foam_reading){arena, case_path, nullptr, field->n_components});
    }
    if (strcmp(field->stored->path, file->input->path) == 0)
        return read_stored(file->input, field->stored, values);
    pcr_foam_input *included = nullptr;
    PCR_TRY(pcr_foam_input_open(field->stored->path, &included));
    const pcrem_status status = read_stored(included, field->stored, values);
    pcr_release(included);
    return status;
}
