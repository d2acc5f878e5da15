#include "foam/file.h"

#include "core/numbers.h"
#include "core/text.h"

#include <inttypes.h>

static pcrem_status read_width(pcr_foam_input *input, const char *key, int *width) {
    const char *bits = strstr(input->text, key);
    if (!bits)
        return PCREM_OK;
    bits += strlen(key);
    *width = strncmp(bits, "32", 2) == 0 ? 4 : strncmp(bits, "64", 2) == 0 ? 8 : 0;
    return *width ? PCREM_OK
                  : PCR_FOAM_FAIL(input, "arch \"%s\": only 32 and 64 bits can be read",
                                  pcr_quote(input->text).text);
}

static pcrem_status take_value(pcr_foam_file *file, const char *key) {
    pcr_foam_input *input = file->input;
    pcr_foam_encoding *encoding = &input->encoding;
    if (strcmp(key, "class") == 0) {
        pcr_format(file->class_name, sizeof file->class_name, "%s", pcr_quote(input->text).text);
    } else if (strcmp(key, "note") == 0) {
        pcr_format(file->note, sizeof file->note, "%s", input->text);
    } else if (strcmp(key, "format") == 0) {
        encoding->binary = strcmp(input->text, "binary") == 0;
        if (!encoding->binary && strcmp(input->text, "ascii") != 0)
            return pcr_foam_fail_expecting(input, "the format ascii or binary");
    } else if (strcmp(key, "arch") == 0) {
        const bool host_is_big = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
        encoding->swapped = strstr(input->text, host_is_big ? "LSB" : "MSB") != nullptr;
        PCR_TRY(read_width(input, "label=", &encoding->label_width));
        PCR_TRY(read_width(input, "scalar=", &encoding->scalar_width));
    }
    return PCREM_OK;
}

static pcrem_status read_header(pcr_foam_file *file) {
    pcr_foam_input *input = file->input;
    PCR_TRY(pcr_foam_next(input));
    input->is_held = strcmp(input->text, "FoamFile") != 0;
    if (input->is_held)
        return PCREM_OK;
    PCR_TRY(pcr_foam_expect(input, '{'));
    for (;;) {
        PCR_TRY(pcr_foam_next_needed(input));
        if (pcr_foam_at_mark(input, '}'))
            return PCREM_OK;
        if (pcr_foam_at_mark(input, ';'))
            continue;
        char key[16];
        pcr_format(key, sizeof key, "%s", input->text);
        PCR_TRY(pcr_foam_next_needed(input));
        PCR_TRY(take_value(file, key));
        while (!pcr_foam_at_mark(input, ';'))
            PCR_TRY(pcr_foam_next_needed(input));
    }
}

/* A block is a count of bytes and the bytes in parentheses. The input ends with it. */
static pcrem_status begin_block(pcr_foam_file *file) {
    pcr_foam_input *input = file->input;
    PCR_TRY(pcr_foam_next(input));
    if (input->token == PCR_FOAM_WORD && strncmp(input->text, "processor", 9) == 0)
        PCR_TRY(pcr_foam_next(input));
    if (strcmp(input->text, "List<char>") == 0)
        PCR_TRY(pcr_foam_next(input));
    int64_t size = 0;
    if (!pcr_foam_is_count(input->text, &size))
        return pcr_foam_fail_expecting(input, "the size of another processor's block");
    PCR_TRY(pcr_foam_expect(input, '('));
    if (size >= file->file_limit - pcr_foam_offset(input))
        return PCR_FOAM_FAIL_CUT(input, "the file is cut short inside a block of %" PRId64 " bytes",
                                 size);
    file->block_end = pcr_foam_offset(input) + size;
    pcr_foam_set_limit(input, file->block_end);
    return PCREM_OK;
}

pcrem_status pcr_foam_file_open(const char *path, pcr_foam_file *file) {
    *file = (pcr_foam_file){};
    PCR_TRY(pcr_foam_input_open(path, &file->input));
    file->file_limit = file->input->limit;
    PCR_TRY(read_header(file));
    file->is_collated = strcmp(file->class_name, "decomposedBlockData") == 0;
    if (!file->is_collated)
        return PCREM_OK;
    /* The first block's header speaks for all. */
    PCR_TRY(begin_block(file));
    return read_header(file);
}

pcrem_status pcr_foam_file_enter(pcr_foam_file *file, int64_t block) {
    pcr_foam_input *input = file->input;
    if (block > 0 && !file->is_collated)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s is not collated, though its folder is", input->path);
    for (; file->block < block; file->block++) {
        pcr_foam_set_limit(input, file->file_limit);
        PCR_TRY(pcr_foam_seek(input, file->block_end));
        input->line = 0;
        PCR_TRY(pcr_foam_expect(input, ')'));
        PCR_TRY(begin_block(file));
        PCR_TRY(read_header(file));
    }
    return PCREM_OK;
}

void pcr_foam_file_close(pcr_foam_file *file) {
    pcr_release(file->input);
    file->input = nullptr;
}
