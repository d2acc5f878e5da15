/** @file
 * Settings by name, and progress reports. */
#ifndef PCREM_OPTIONS_H
#define PCREM_OPTIONS_H

#include "pcrem/common.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** Settings for the long calls. Each call reads the keys that concern it. Threads may share one
 * that nobody is changing. */
typedef struct pcrem_options pcrem_options;

/** Hears of a long call's progress, always on the thread that made the call.
 * @param[in] user      As given to pcrem_options_set_progress().
 * @param[in] stage     What is being done, such as "training".
 * @param[in] fraction  The share of the whole call that is done, from 0 to 1.
 * @return 0 to go on; anything else makes the call return PCREM_ERR_CANCELLED. */
typedef int (*pcrem_progress_fn)(void *user, const char *stage, double fraction);

/** Create options that hold the defaults. @since 0.1 */
PCREM_API pcrem_status pcrem_options_create(pcrem_options **options);

/** Set one option. Numbers use a decimal point in every locale; lists are separated by commas.
 * @param[in,out] options  The options to change.
 * @param[in]     key      One that pcrem_options_describe() lists.
 * @param[in]     value    Copied. Null restores the default.
 * @return PCREM_OK, or PCREM_ERR_ARGUMENT for a bad value or an unknown key; the message then
 *         suggests the nearest one. @since 0.1 */
PCREM_API pcrem_status pcrem_options_set(pcrem_options *options, const char *key,
                                         const char *value);

/** Have long calls report to a callback, or to none if it is null. @since 0.1 */
PCREM_API pcrem_status pcrem_options_set_progress(pcrem_options *options,
                                                  pcrem_progress_fn progress, void *user);

/** List every option. The text columns are key, type (integer, number, choice, integers, numbers,
 * names or text), range, default and help. An empty default is explained by the help.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_options_describe(pcrem_table **table);

/** Drop this reference and clear *options. Null is accepted. @since 0.1 */
PCREM_API void pcrem_options_destroy(pcrem_options **options);

PCREM_END_DECLS
#endif
