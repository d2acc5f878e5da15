/* Small OpenFOAM cases in any form, written without the library's help. */
#ifndef TESTS_FOAM_CASE_H
#define TESTS_FOAM_CASE_H

#include "../io/scratch.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "core/text.h"

#include <ftw.h>
#include <sys/stat.h>
#include <zlib.h>

enum { N_CELLS = 50, N_PIECES = 3 };

typedef enum { WHOLE, PROCESSORS, COLLATED, COLLATED_IN_RANGES } case_layout;

typedef struct {
    case_layout layout;
    bool binary, gzipped, big_endian, wide_labels, narrow_scalars;
    bool foundation; /* as openfoam.org writes: no arch, and [] for no dimensions */
} case_form;

static inline int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static inline void remove_tree(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static inline int leave_case(void **name) {
    remove_tree("case");
    return leave_scratch(name);
}

#define case_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_case)

/* Below case/, making the directories on the way. */
static inline void put_file(const char *name, const void *bytes, int64_t size, bool gzipped) {
    char path[256];
    pcr_format(path, sizeof path, "case/%s%s", name, gzipped ? ".gz" : "");
    for (char *slash = path; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, 0777);
    }
    gzFile file = gzopen(path, gzipped ? "wb1" : "wbT");
    assert_int_equal(gzwrite(file, bytes, (unsigned)size), size);
    assert_int_equal(gzclose(file), Z_OK);
}

static inline void put_text(const char *name, const char *text) {
    put_file(name, text, (int64_t)strlen(text), false);
}

static inline void print_header(pcrem_buffer *text, case_form form, const char *class_name) {
    pcr_buffer_print(text, "/*---*\\\n| banner |\n\\*---*/\nFoamFile\n{\n    format %s;\n",
                     form.binary ? "binary" : "ascii");
    if (!form.foundation)
        pcr_buffer_print(text, "    version 2.0;\n    arch \"%s;label=%d;scalar=%d\";\n",
                         form.big_endian ? "MSB" : "LSB", form.wide_labels ? 64 : 32,
                         form.narrow_scalars ? 32 : 64);
    pcr_buffer_print(text, "    class %s;\n    object x;\n}\n// * * * //\n\n", class_name);
}

static inline void print_raw(pcrem_buffer *text, case_form form, bool is_label, double value) {
    const float narrow = (float)value;
    uint32_t narrow_bits = 0;
    uint64_t bits = 0;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&bits, &value, sizeof value);
    const int width = (is_label ? form.wide_labels : !form.narrow_scalars) ? 8 : 4;
    bits = is_label ? (uint64_t)value : width == 4 ? narrow_bits : bits;
    for (int i = 0; i < width; i++)
        pcr_buffer_append(
            text, &(uint8_t){(uint8_t)(bits >> 8 * (form.big_endian ? width - 1 - i : i))}, 1);
}

/* Labels have 0 components. */
static inline void print_list(pcrem_buffer *text, case_form form, int n_components, int count,
                              const double *values) {
    pcr_buffer_print(text, form.binary && count == 0 ? "\n0\n" : "\n%d\n(", count);
    const int width = n_components ? n_components : 1;
    for (int i = 0; i < count * width; i++)
        if (form.binary)
            print_raw(text, form, n_components == 0, values[i]);
        else
            pcr_buffer_print(text, "%s%.17g%s",
                             i % width   ? " "
                             : width > 1 ? "\n("
                                         : "\n",
                             values[i], width > 1 && i % width == width - 1 ? ")" : "");
    pcr_buffer_print(text, form.binary ? count ? ")" : "" : "\n)\n");
}

typedef struct {
    int count, cells[N_CELLS];
} case_piece;

/* Pieces interleave and run backwards, so that the addressing matters. */
static inline case_piece piece_of(case_form form, int index) {
    case_piece piece = {};
    for (int i = 0; i < N_CELLS; i++)
        if (form.layout == WHOLE || (N_CELLS - 1 - i) % N_PIECES == index)
            piece.cells[piece.count++] = form.layout == WHOLE ? i : N_CELLS - 1 - i;
    return piece;
}

typedef void (*print_fn)(pcrem_buffer *text, case_form form, const case_piece *piece,
                         const void *what);

static inline void put_pieces(case_form form, const char *folder, int first, int count,
                              const char *name, const char *class_name, print_fn print,
                              const void *what) {
    pcrem_buffer *file = nullptr, *block = nullptr;
    assert_ok(pcr_buffer_create(&file));
    assert_ok(pcr_buffer_create(&block));
    const bool is_collated = form.layout >= COLLATED;
    if (is_collated)
        print_header(file, (case_form){.binary = true, .foundation = true}, "decomposedBlockData");
    print_header(block, form, class_name);
    for (int index = first; index < first + count; index++) {
        const case_piece piece = piece_of(form, index);
        print(block, form, &piece, what);
        if (is_collated)
            pcr_buffer_print(file, "\n// Processor%d\n\n%d\n(", index, (int)block->size);
        pcr_buffer_append(file, block->data, block->size);
        pcr_buffer_print(file, is_collated ? ")" : "\n\n// ***** //\n");
        pcr_buffer_clear(block);
    }
    char path[128];
    pcr_format(path, sizeof path, "%s/%s", folder, name);
    put_file(path, file->data, file->size, form.gzipped);
    pcr_release(file);
    pcr_release(block);
}

static inline void put_object(case_form form, const char *name, const char *class_name,
                              print_fn print, const void *what) {
    static const struct {
        case_layout layout;
        const char *name;
        int first, count;
    } folders[] = {{WHOLE, ".", 0, 1},
                   {PROCESSORS, "processor0", 0, 1},
                   {PROCESSORS, "processor1", 1, 1},
                   {PROCESSORS, "processor2", 2, 1},
                   {COLLATED, "processors3", 0, 3},
                   {COLLATED_IN_RANGES, "processors3_0-1", 0, 2},
                   {COLLATED_IN_RANGES, "processors3_2-2", 2, 1}};
    for (int64_t i = 0; i < PCR_COUNT(folders); i++)
        if (folders[i].layout == form.layout)
            put_pieces(form, folders[i].name, folders[i].first, folders[i].count, name, class_name,
                       print, what);
}

/* Cell i is a tetrahedron of its own, with its centroid at (i + shift + 0.25, 0.5, 1). */
static inline void print_points(pcrem_buffer *text, case_form form, const case_piece *piece,
                                const void *shift) {
    double points[N_CELLS][4][3] = {};
    for (int i = 0; i < piece->count; i++) {
        const double x = piece->cells[i] + *(const double *)shift;
        memcpy(points[i], (double[4][3]){{x, 0, 0}, {x + 1, 0, 0}, {x, 2, 0}, {x, 0, 4}},
               sizeof *points);
    }
    print_list(text, form, 3, 4 * piece->count, (const double *)points);
}

static inline void print_faces(pcrem_buffer *text, case_form form, const case_piece *piece,
                               const void *) {
    static const int corners[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    double labels[12 * N_CELLS] = {};
    for (int i = 0; i <= 4 * piece->count; i++)
        labels[i] = 3 * i;
    if (form.binary)
        print_list(text, form, 0, 4 * piece->count + 1, labels);
    for (int i = 0; i < 12 * piece->count; i++)
        labels[i] = 4 * floor(i / 12.0) + corners[i % 12];
    if (form.binary) {
        print_list(text, form, 0, 12 * piece->count, labels);
        return;
    }
    pcr_buffer_print(text, "%d\n(\n", 4 * piece->count);
    for (int i = 0; i < 12 * piece->count; i += 3)
        pcr_buffer_print(text, "3(%g %g %g)\n", labels[i], labels[i + 1], labels[i + 2]);
    pcr_buffer_print(text, ")\n");
}

static inline void print_labels(pcrem_buffer *text, case_form form, const case_piece *piece,
                                const void *which) {
    const int per_cell = strstr(which, "owner") ? 4 : strstr(which, "neighbour") ? 0 : 1;
    double labels[4 * N_CELLS] = {};
    for (int i = 0; i < per_cell * piece->count; i++)
        labels[i] = per_cell == 1 ? piece->cells[i] : i >> 2;
    print_list(text, form, 0, per_cell * piece->count, labels);
}

static inline void print_boundary(pcrem_buffer *text, case_form, const case_piece *piece,
                                  const void *) {
    pcr_buffer_print(text,
                     "2(walls{type wall; inGroups List<word> 1(wall); nFaces %d; startFace 0;}\n"
                     "seam{type cyclic; nFaces 1; startFace %d;})",
                     4 * piece->count - 1, 4 * piece->count - 1);
}

static inline void put_points(case_form form, const char *instance, double shift) {
    char name[64];
    pcr_format(name, sizeof name, "%s/polyMesh/points", instance);
    put_object(form, name, "vectorField", print_points, &shift);
}

static inline void put_mesh(case_form form) {
    static const char *const lists[] = {"constant/polyMesh/owner", "constant/polyMesh/neighbour",
                                        "constant/polyMesh/cellProcAddressing"};
    put_points(form, "constant", 0);
    put_object(form, "constant/polyMesh/faces", form.binary ? "faceCompactList" : "faceList",
               print_faces, nullptr);
    put_object(form, "constant/polyMesh/boundary", "polyBoundaryMesh", print_boundary, nullptr);
    for (int i = 0; i < 2 + (form.layout != WHOLE); i++)
        put_object(form, lists[i], "labelList", print_labels, lists[i]);
}

/* Exact as a float, and different for each name, time, cell and component. */
static inline double value_of(const char *name, double time, int cell, int component) {
    return (name[0] + 2 * (double)strcspn(name, ":") + 256 * time + cell / 64.0 + 8 * component) /
           65536;
}

typedef struct {
    const char *name, *dimensions;
    double time;
    int n_components;
} case_field;

/* The patch's values spell closing marks and comments when they are binary. */
static inline void print_field(pcrem_buffer *text, case_form form, const case_piece *piece,
                               const void *what) {
    const case_field *field = what;
    const int n = field->n_components;
    double values[3 * N_CELLS] = {};
    for (int i = 0; i < n * piece->count; i++)
        values[i] = value_of(field->name, field->time, piece->cells[i / n], i % n);
    pcr_buffer_print(text, "dimensions [%s];\n\ninternalField nonuniform List<%s> ",
                     field->dimensions ? field->dimensions
                     : form.foundation ? ""
                                       : "0 0 0 0 0 0 0",
                     n > 1 ? "vector" : "scalar");
    print_list(text, form, n, piece->count, values);
    pcr_buffer_print(text, ";\n\nboundaryField\n{\n    walls\n    {\n        type calculated;\n"
                           "        value nonuniform List<scalar> ");
    memcpy(values, "}});}\"/?/*}})(\"?", 2 * sizeof *values);
    print_list(text, form, 1, 2, values);
    pcr_buffer_print(text, ";\n    }\n    seam { type cyclic; value nonuniform List<scalar> ");
    print_list(text, form, 1, 0, nullptr);
    pcr_buffer_print(text, "; }\n}\n");
}

static inline void put_field(case_form form, double time, const char *name,
                             const char *dimensions) {
    const case_field field = {name, dimensions, time, strcmp(name, "U") == 0 ? 3 : 1};
    char path[64];
    pcr_format(path, sizeof path, "%g/%s", time, name);
    put_object(form, path, field.n_components > 1 ? "volVectorField" : "volScalarField",
               print_field, &field);
}

static inline void put_time(case_form form, double time) {
    put_field(form, time, "T", "0 0 0 1 0 0 0");
    put_field(form, time, "p", "1 -1 -2 0 0 0 0");
    put_field(form, time, "U", "0 1 -1 0 0 0 0");
    put_field(form, time, "O2", nullptr);
    put_field(form, time, "CH2(S)", nullptr);
}

/* A new case with the times 0.5 and 1. */
static inline void put_case(case_form form) {
    remove_tree("case");
    put_mesh(form);
    put_time(form, 0.5);
    put_time(form, 1);
}

/* A scalar field as a person writes one. */
static inline void put_entries(const char *name, const char *entries) {
    char text[1024];
    pcr_format(text, sizeof text,
               "FoamFile { format ascii; class volScalarField; }\n%s\nboundaryField {}\n", entries);
    put_text(name, text);
}

static inline pcrem_status try_loading(const char *settings, pcrem_dataset **dataset) {
    pcrem_options *options = test_options(settings);
    const pcrem_status status = pcrem_dataset_load("case", options, dataset);
    pcrem_options_destroy(&options);
    return status;
}

static inline pcrem_dataset *load_case(const char *settings) {
    pcrem_dataset *dataset = nullptr;
    assert_ok(try_loading(settings, &dataset));
    return dataset;
}

static inline pcrem_status try_reading_all(const char *settings) {
    pcrem_dataset *dataset = nullptr;
    pcrem_table *summary = nullptr;
    pcrem_status status = try_loading(settings, &dataset);
    if (status == PCREM_OK)
        status = pcrem_dataset_summary(dataset, nullptr, &summary);
    pcrem_table_destroy(&summary);
    pcrem_dataset_destroy(&dataset);
    return status;
}

static inline double value_at(const pcrem_dataset *dataset, const char *column, int64_t row) {
    double value = 0;
    assert_ok(pcrem_dataset_read(dataset, column, row, 1, PCREM_FLOAT64, &value, 1));
    return value;
}

/* Every row of a column is the named field's, at the row's time and cell. */
static inline void assert_column(const pcrem_dataset *dataset, const char *column, const char *name,
                                 int component) {
    for (int64_t row = 0; row < pcrem_dataset_row_count(dataset); row++)
        assert_near(value_at(dataset, column, row),
                    value_of(name, value_at(dataset, "t", row), (int)(row % N_CELLS), component),
                    1e-12);
}

static inline void assert_columns(const pcrem_dataset *dataset, const char *expected) {
    char names[512] = "";
    for (int64_t k = 0; k < pcrem_dataset_column_count(dataset); k++)
        pcr_format(names + strlen(names), sizeof names - strlen(names), k ? " %s" : "%s",
                   pcrem_dataset_column_name(dataset, k));
    assert_string_equal(names, expected);
}

static inline bool has_note(const pcrem_dataset *dataset, const char *words) {
    pcrem_table *notes = nullptr;
    assert_ok(pcrem_dataset_notes(dataset, &notes));
    bool found = false;
    for (int64_t row = 0; row < pcrem_table_row_count(notes); row++)
        found |= strstr(pcrem_table_text(notes, row, 0), words) != nullptr;
    pcrem_table_destroy(&notes);
    return found;
}

#endif
