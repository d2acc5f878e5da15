/* The ranks of a collective call, and what they exchange. A null team is one rank alone, for which
 * nothing needs exchanging, so serial and collective calls are the same code.
 *
 * Each exchange opens with a roll call, and so does the end of the outermost call. A rank that
 * fails simply returns, and its last roll call meets whichever the others come to next. All then
 * know of the failure, and exchange nothing more. So a failure must never be passed over, and
 * whether to exchange must be decided only from values that all ranks have bit for bit. */
#ifndef PCR_CORE_TEAM_H
#define PCR_CORE_TEAM_H

#include "core/parcel.h"
#include "pcrem/collective.h"

/* A counted object. */
typedef struct pcr_team pcr_team;

pcrem_status pcr_team_create(int64_t rank, int64_t size, pcrem_allreduce_fn allreduce, void *user,
                             pcr_team **team);

int64_t pcr_team_rank(const pcr_team *team);
int64_t pcr_team_size(const pcr_team *team);
static inline bool pcr_team_leads(const pcr_team *team) { return pcr_team_rank(team) == 0; }

/* Bracket a collective call. They nest, and the outermost leave gives all ranks one status. */
void pcr_team_enter(pcr_team *team);
pcrem_status pcr_team_leave(pcr_team *team, pcrem_status status);

/* Records of doubles combine field by field, as a string says: '+' adds, '<' keeps the least and
 * '>' the greatest. The first call combines two arrays of them, and the second those of all ranks,
 * which get the same bits. */
void pcr_combine(const char *fields, int64_t n_records, void *records, const void *further);
pcrem_status pcr_team_combine(pcr_team *team, const char *fields, int64_t n_records, void *records);

/* Where this rank's `count` things come when the ranks' are put in a row, and how many all have. */
pcrem_status pcr_team_locate(pcr_team *team, int64_t count, int64_t *first, int64_t *total);

/* Replace each rank's bytes by those of all, one after another. */
pcrem_status pcr_team_gather(pcr_team *team, pcrem_buffer *bytes);

/* Gather what each rank packs with `own` (nothing, if that is null), and unpack it with `all`. */
pcrem_status pcr_team_exchange(pcr_team *team, pcr_contents_fn own, pcr_contents_fn all,
                               void *object);

/* Give every rank the leader's contents. Unlike processors would compute them with other bits. */
static inline pcrem_status pcr_team_broadcast(pcr_team *team, pcr_contents_fn contents,
                                              void *object) {
    return pcr_team_exchange(team, pcr_team_leads(team) ? contents : nullptr, contents, object);
}

/* Find the first of a few fingerprints that is not the same on all ranks, or -1. */
pcrem_status pcr_team_compare(pcr_team *team, int64_t count, const uint64_t *fingerprints,
                              int64_t *differing);

/* Refuse an argument, such as "basis", that is not the same on all ranks. */
pcrem_status pcr_team_require_same(pcr_team *team, const char *what, pcr_contents_fn contents,
                                   const void *object);

#endif
