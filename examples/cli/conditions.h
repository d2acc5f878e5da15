/* The flags that give a sweep of reactors. */
#ifndef CLI_CONDITIONS_H
#define CLI_CONDITIONS_H

/* clang-format off */
#define CONDITION_FLAGS \
    {"fuel", "a:moles,b", true, NULL}, \
    {"oxidizer", "a:moles,b", true, NULL}, \
    {"T", "LIST", true, "temperatures"}, \
    {"p", "LIST", true, "pressures"}, \
    {"phi", "LIST", true, NULL}, \
    {"tau", "LIST", true, NULL}
/* clang-format on */

#endif
