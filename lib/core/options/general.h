/* The options of every long call. */
#ifndef PCR_CORE_OPTIONS_GENERAL_H
#define PCR_CORE_OPTIONS_GENERAL_H

/* clang-format off */
#define PCR_GENERAL_OPTIONS(X) \
    X(THREADS, "threads", INTEGER, 0, 1024, "", "1", \
      "Threads to use; 0 means one per core. Results do not depend on it.") \
    X(SEED, "seed", INTEGER, 0, 9e15, "", "0", \
      "Seeds the split, the initial weights and every draw of rows.") \
    X(CHECKPOINT, "checkpoint", TEXT, 0, 0, "", "", \
      "A file in which a training or reduction keeps its progress, and from which it resumes.") \
    X(CHECKPOINT_INTERVAL, "checkpoint_interval", NUMBER, 0, 1e9, "", "60", \
      "Seconds between writes of the checkpoint. It is also written when the call ends.") \
    X(PROGRESS_INTERVAL, "progress_interval", NUMBER, 0, 1e9, "", "0", \
      "Seconds for which a step may hold back repeats of its progress. Python sets 0.01.")
/* clang-format on */

#endif
