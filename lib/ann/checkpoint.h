/* The file from which a long call resumes. It has an entry for each of the call's trainings: its
 * state after its last whole round or, in place of that, its result. The leader of a team alone
 * touches the file. Every call accepts the null that stands for no checkpoint. */
#ifndef PCR_ANN_CHECKPOINT_H
#define PCR_ANN_CHECKPOINT_H

#include "core/options.h"

typedef struct pcr_checkpoint pcr_checkpoint;

/* Read the file that the options name, if it exists, and refuse one that another kind of call, such
 * as "training", or other options made. A checkpoint that the options were lent serves instead.
 * Collective. Close it even on failure. */
pcrem_status pcr_checkpoint_open(const pcrem_options *options, const char *call,
                                 pcr_checkpoint **checkpoint);

/* Write what is not yet on disk, however the call went. Gives its status, or a failure to write. */
pcrem_status pcr_checkpoint_close(pcr_checkpoint *checkpoint, pcrem_status status);

/* Restore the current entry's state, if it has one. The fingerprint is of all that the training
 * learns from; a state with another is refused. */
pcrem_status pcr_checkpoint_recall(const pcr_checkpoint *checkpoint, uint64_t fingerprint,
                                   pcr_contents_fn contents, void *state);

/* Replace that state, and write the file if it is due. */
pcrem_status pcr_checkpoint_note(pcr_checkpoint *checkpoint, uint64_t fingerprint,
                                 pcr_contents_fn contents, const void *state);

/* Turn to the next entry, and give its result, or null if it has none yet. */
const pcrem_buffer *pcr_checkpoint_turn(pcr_checkpoint *checkpoint);

/* Put a result in place of the current entry's state. */
pcrem_status pcr_checkpoint_conclude(pcr_checkpoint *checkpoint, const pcrem_buffer *result);

#endif
