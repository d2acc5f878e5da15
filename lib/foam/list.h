/* Lists of numbers: 3(1 2 3), (1 2 3), 3{1}, or a count and raw bytes in parentheses. */
#ifndef PCR_FOAM_LIST_H
#define PCR_FOAM_LIST_H

#include "foam/input.h"

/* Labels are held in 32 bits, which bounds the cells, faces and points of one mesh. */
#define PCR_FOAM_MAX_COUNT INT32_MAX

typedef enum { PCR_FOAM_TEXT, PCR_FOAM_BINARY, PCR_FOAM_REPEATED, PCR_FOAM_EMPTY } pcr_foam_form;

typedef struct {
    int64_t count;
    int n_components; /* 0 for labels */
    pcr_foam_form form;
    int width;            /* of a binary number */
    int64_t offset, line; /* just inside the opening mark */
} pcr_foam_list;

/* The components of the items in a List<scalar>, List<vector> and so on; 0 for labels, and -1 for
 * any other word. */
int pcr_foam_list_components(const char *word);

/* Read up to a list's first item, and check its count against the size of the file. */
pcrem_status pcr_foam_list_begin(pcr_foam_input *input, int n_components, pcr_foam_list *list);

/* Each of these takes a list that has begun, and steps past its end. */
pcrem_status pcr_foam_list_skip(pcr_foam_input *input, const pcr_foam_list *list);
pcrem_status pcr_foam_list_scalars(pcr_foam_input *input, const pcr_foam_list *list,
                                   double *values);
pcrem_status pcr_foam_list_labels(pcr_foam_input *input, const pcr_foam_list *list,
                                  int32_t *labels);

/* A whole list of labels. */
pcrem_status pcr_foam_read_labels(pcr_foam_input *input, pcr_arena *arena, int64_t *count,
                                  int32_t **labels);

#endif
