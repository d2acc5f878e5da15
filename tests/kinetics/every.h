/* The small mechanism of tests/mechanism/data. */
#ifndef TESTS_KINETICS_EVERY_H
#define TESTS_KINETICS_EVERY_H

#include "../support/check.h"
#include "core/text.h"

/* Tests run in the build directory, from which __FILE__ leads to the sources. */
static inline pcrem_mechanism *load_every(void) {
    char path[4096];
    pcr_format(path, sizeof path, "%.*s../mechanism/data/every.inp",
               (int)(sizeof __FILE__ - sizeof "every.h"), __FILE__);
    pcrem_mechanism *mechanism = nullptr;
    assert_ok(pcrem_mechanism_load(path, nullptr, &mechanism));
    return mechanism;
}

#endif
