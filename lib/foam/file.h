/* A file's header, and the blocks of a collated file, one per processor. */
#ifndef PCR_FOAM_FILE_H
#define PCR_FOAM_FILE_H

#include "foam/input.h"

typedef struct {
    pcr_foam_input *input;
    char class_name[64]; /* of the blocks, if collated; empty if there is no header */
    char note[128];
    bool is_collated;
    int64_t block, block_end, file_limit;
} pcr_foam_file;

/* Read the header, and enter the first block if there are any. Close the file, whatever comes. */
pcrem_status pcr_foam_file_open(const char *path, pcr_foam_file *file);

/* Go on to the start of a later block. */
pcrem_status pcr_foam_file_enter(pcr_foam_file *file, int64_t block);

void pcr_foam_file_close(pcr_foam_file *file);

#endif
