/* The flags that give a sweep of reactors. */
#ifndef CLI_CONDITIONS_H
#define CLI_CONDITIONS_H

/* clang-format off */
#define CONDITION_FLAGS \
    {"fuel", "a:moles,b", true, nullptr}, \
    {"oxidizer", "a:moles,b", true, nullptr}, \
    {"T", "LIST", true, "temperatures"}, \
    {"p", "LIST", true, "pressures"}, \
    {"phi", "LIST", true, nullptr}, \
    {"tau", "LIST", true, nullptr}
/* clang-format on */

#endif
