/* Reading options inside the library. Values were checked when they were set, and every call
 * accepts null options. */
#ifndef PCR_CORE_OPTIONS_H
#define PCR_CORE_OPTIONS_H

#include "core/arena.h"
#include "core/option_list.h"
#include "core/team.h"
#include "pcrem/options.h"

#define PCR_OPTION_CONSTANT(constant, ...) PCR_OPTION_##constant,
typedef enum { PCR_OPTION_LIST(PCR_OPTION_CONSTANT) PCR_N_OPTIONS } pcr_option;

typedef struct {
    pcrem_progress_fn report; /* may be null */
    void *user;
} pcr_progress;

bool pcr_option_is_set(const pcrem_options *options, pcr_option option);

/* The value or the default; "" if there is neither. */
const char *pcr_option_text(const pcrem_options *options, pcr_option option);

/* A number, or the index of a choice; the fallback if there is neither value nor default. */
double pcr_option_number_or(const pcrem_options *options, pcr_option option, double fallback);

static inline double pcr_option_number(const pcrem_options *options, pcr_option option) {
    return pcr_option_number_or(options, option, 0);
}

static inline int64_t pcr_option_integer(const pcrem_options *options, pcr_option option) {
    return (int64_t)pcr_option_number(options, option);
}

static inline bool pcr_options_follow_paper(const pcrem_options *options) {
    return pcr_option_integer(options, PCR_OPTION_RECIPE) == 1; /* default|paper */
}

/* The values of a list of numbers, with first:last:step spelled out. */
pcrem_status pcr_option_numbers(const pcrem_options *options, pcr_option option, pcr_arena *arena,
                                int64_t *count, double **values);

pcr_progress pcr_options_progress(const pcrem_options *options);

/* Null unless the calls are collective. */
pcr_team *pcr_options_team(const pcrem_options *options);

/* As PCR_NEED and PCR_NEED_OUTPUT, at the start of a collective call: all ranks hear of it. */
#define PCR_ALL_NEED(options, pointer)                                                             \
    PCR_NEED_OR(pointer,                                                                           \
                ((void)pcrem_collective_agree(options, PCREM_ERR_ARGUMENT), PCREM_ERR_ARGUMENT))
#define PCR_ALL_NEED_OUTPUT(options, handle)                                                       \
    do {                                                                                           \
        PCR_ALL_NEED(options, handle);                                                             \
        *(handle) = nullptr;                                                                       \
    } while (0)

/* The checkpoint that an enclosing call has open, or null. The options only borrow it. */
struct pcr_checkpoint *pcr_options_checkpoint(const pcrem_options *options);
void pcr_options_lend_checkpoint(pcrem_options *options, struct pcr_checkpoint *checkpoint);

/* A fingerprint of each option on which a fit depends, and 0 for the others, such as threads. */
void pcr_options_fingerprint(const pcrem_options *options, uint64_t fingerprints[PCR_N_OPTIONS]);

const char *pcr_option_key(pcr_option option);

/* A copy to change, with the same callbacks and open checkpoint. */
pcrem_status pcr_options_copy(const pcrem_options *options, pcrem_options **copy);

#endif
