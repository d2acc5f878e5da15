#include "foam/output.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/file.h"

#include <float.h>
#include <inttypes.h>

/* In the header, this tells the files that may be replaced. */
static const char signature[] = "written by libpcrem";

static pcrem_status read_patches(const pcr_foam_cells *cells, pcr_foam_walk *boundary,
                                 pcr_foam_walk *owner, pcr_arena *arena,
                                 pcr_foam_patches *patches) {
    for (int64_t piece = 0; piece < cells->place.layout->n_pieces; piece++) {
        PCR_TRY(pcr_foam_walk_to(boundary, piece));
        PCR_TRY(pcr_foam_walk_to(owner, piece));
        PCR_TRY(pcr_foam_read_patches(&boundary->file, &owner->file,
                                      pcr_foam_piece_size(cells, piece), arena, &patches[piece]));
    }
    return PCREM_OK;
}

pcrem_status pcr_foam_gather_patches(const pcr_foam_cells *cells, pcr_arena *arena,
                                     const pcr_foam_patches **patches) {
    pcr_foam_walk boundary = {.place = cells->place, .name = "polyMesh/boundary"};
    pcr_foam_walk owner = {.place = cells->place, .name = "polyMesh/owner"};
    pcr_foam_patches *made = PCR_TAKE(arena, pcr_foam_patches, cells->place.layout->n_pieces);
    const pcrem_status status =
        made ? read_patches(cells, &boundary, &owner, arena, made) : PCR_FAIL_MEMORY();
    pcr_foam_file_close(&boundary.file);
    pcr_foam_file_close(&owner.file);
    *patches = made;
    return status;
}

pcrem_status pcr_foam_check_name(const char *name) {
    int depth = 0;
    const char *at = name;
    for (; (unsigned char)*at > ' ' && !strchr("\"'/\\;{}[]$", *at) && depth >= 0; at++)
        depth += (*at == '(') - (*at == ')');
    if (!*at && depth == 0 && at - name <= NAME_MAX)
        return PCREM_OK;
    return PCR_FAIL(
        PCREM_ERR_DATA,
        "'%s' cannot name an OpenFOAM field: it is too long, or has a blank, an unpaired "
        "parenthesis or one of \"'/\\;{}[]$",
        name);
}

pcrem_status pcr_foam_check_free(pcr_foam_place place, const char *name) {
    for (int64_t folder = 0; folder < place.layout->n_folders; folder++) {
        char path[PATH_MAX];
        if (!pcr_foam_place_path(place, folder, name, path))
            continue;
        pcr_foam_file file;
        const pcrem_status status = pcr_foam_file_open(path, &file);
        pcr_foam_file_close(&file);
        if (status == PCREM_ERR_MEMORY)
            return status;
        if (strcmp(file.note, signature) != 0)
            return PCR_FAIL(PCREM_ERR_IO,
                            "%s was not written by this library, so nothing was written; move it, "
                            "or set the option field_tag",
                            path);
    }
    return PCREM_OK;
}

typedef struct {
    const pcr_foam_output *output;
    const pcr_foam_folder *folder;
    pcrem_buffer *text;
} field_file;

static bool is_narrow(const pcr_foam_output *output) { return output->encoding.scalar_width == 4; }

static void print_header(pcrem_buffer *text, const pcr_foam_output *output, bool is_outer) {
    pcr_buffer_print(text,
                     "FoamFile\n{\n    version     2.0;\n    format      %s;\n"
                     "    arch        \"%s;label=%d;scalar=%d\";\n    note        \"%s\";\n"
                     "    class       %s;\n    object      %s;\n}\n\n",
                     is_outer || output->encoding.binary ? "binary" : "ascii",
                     __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "MSB" : "LSB",
                     output->encoding.label_width == 8 ? 64 : 32, is_narrow(output) ? 32 : 64,
                     signature, is_outer ? "decomposedBlockData" : "volScalarField", output->name);
}

/* The values of some cells of a piece, or of its first cells if there is no list. */
static void print_values(pcrem_buffer *text, const pcr_foam_output *output, int64_t piece,
                         int64_t count, const int32_t *cells) {
    if (count == 0) {
        pcr_buffer_print(text, "uniform 0;\n");
        return;
    }
    pcr_buffer_print(text, "nonuniform List<scalar>\n%" PRId64 "\n(", count);
    char line[1 + PCR_DOUBLE_TEXT_SIZE] = "\n";
    for (int64_t i = 0; i < count; i++) {
        const double value =
            output->values[pcr_foam_row(output->time->mesh.cells, piece, cells ? cells[i] : i)];
        const float narrow = (float)pcr_clamp(value, -FLT_MAX, FLT_MAX);
        if (!output->encoding.binary)
            pcr_buffer_append(text, line, 1 + pcr_format_double(line + 1, 10, value));
        else if (is_narrow(output))
            pcr_buffer_append(text, &narrow, sizeof narrow);
        else
            pcr_buffer_append(text, &value, sizeof value);
    }
    pcr_buffer_print(text, output->encoding.binary ? ");\n" : "\n);\n");
}

static bool starts_with_any(const char *type, int64_t count, const char *const *starts) {
    for (int64_t i = 0; i < count; i++)
        if (strncmp(type, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* A patch that constrains its fields gives them its own type. Coupled ones also need values. */
static void print_patch(pcrem_buffer *text, const pcr_foam_output *output, int64_t piece,
                        const pcr_foam_patch *patch) {
    static const char *const plain[] = {"empty", "wedge", "symmetry", "internal"};
    static const char *const coupled[] = {"processor", "cyclic", "nonConformal", "overset"};
    const bool is_coupled = starts_with_any(patch->type, PCR_COUNT(coupled), coupled);
    const bool is_constraint = is_coupled || starts_with_any(patch->type, PCR_COUNT(plain), plain);
    pcr_buffer_print(text, "    %s\n    {\n        type            %s;\n", patch->name,
                     is_constraint ? patch->type : "zeroGradient");
    if (is_coupled) {
        pcr_buffer_print(text, "        value           ");
        print_values(text, output, piece, patch->n_faces, patch->cells);
    }
    pcr_buffer_print(text, "    }\n");
}

static void print_piece(pcrem_buffer *text, const pcr_foam_output *output, int64_t piece) {
    pcr_buffer_print(text, "dimensions      [%s];\n\ninternalField   ",
                     output->dimensions[0] ? output->dimensions : "0 0 0 0 0 0 0");
    print_values(text, output, piece, pcr_foam_piece_size(output->time->mesh.cells, piece),
                 nullptr);
    pcr_buffer_print(text, "\nboundaryField\n{\n");
    for (int64_t i = 0; i < output->patches[piece].count; i++)
        print_patch(text, output, piece, &output->patches[piece].items[i]);
    pcr_buffer_print(text, "}\n");
}

static pcrem_status write_file(const void *contents, pcr_sink *sink) {
    const field_file *file = contents;
    const bool is_collated = file->output->time->place.layout->is_collated;
    if (is_collated) {
        print_header(file->text, file->output, true);
        PCR_TRY(pcr_sink_drain(sink, file->text));
    }
    print_header(file->text, file->output, false);
    for (int64_t block = 0; block < file->folder->count; block++) {
        print_piece(file->text, file->output, file->folder->first + block);
        if (is_collated) {
            char opening[64];
            pcr_sink_write(sink, opening,
                           pcr_format(opening, sizeof opening,
                                      "// processor%" PRId64 "\n%" PRId64 "\n(", block,
                                      file->text->size));
            pcr_buffer_print(file->text, ")\n\n");
        }
        PCR_TRY(pcr_sink_drain(sink, file->text));
    }
    return PCREM_OK;
}

pcrem_status pcr_foam_output_save(const pcr_foam_output *output) {
    const pcr_foam_place place = output->time->place;
    field_file file = {.output = output};
    pcrem_status status = pcr_buffer_create(&file.text);
    for (int64_t folder = 0; folder < place.layout->n_folders && status == PCREM_OK; folder++) {
        char path[PATH_MAX];
        pcr_foam_plain_path(place, folder, output->name, path);
        file.folder = &place.layout->folders[folder];
        status = pcr_file_save_with(path, write_file, &file);
    }
    pcr_release(file.text);
    return status;
}
