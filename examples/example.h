/* What the examples share. A solver would handle errors its own way; these just stop. */
#ifndef EXAMPLES_EXAMPLE_H
#define EXAMPLES_EXAMPLE_H

#include "print_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(pcrem_status status) {
    if (status != PCREM_OK) {
        fprintf(stderr, "%s\n", pcrem_last_error());
        exit(1);
    }
}

/* Insist on n_paths arguments, and read any after them as options, such as pcs=10. */
static inline pcrem_options *read_arguments(int argc, char **argv, int n_paths, const char *usage) {
    if (argc <= n_paths) {
        fprintf(stderr, "usage: %s %s [key=value ...]\n", argv[0], usage);
        exit(2);
    }
    pcrem_options *options;
    check(pcrem_options_create(&options));
    for (int i = n_paths + 1; i < argc; i++) {
        char *value = argv[i];
        const char *key = strsep(&value, "=");
        check(pcrem_options_set(options, key, value ? value : ""));
    }
    return options;
}

#endif
