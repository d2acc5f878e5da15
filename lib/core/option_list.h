/* Every option, once: X(constant, key, type, least, greatest, choices, default, help). This list
 * feeds validation, the tool's help, the bindings' keywords and the manual. The order of a choice
 * list is that of the enum which reads it. */
#ifndef PCR_CORE_OPTION_LIST_H
#define PCR_CORE_OPTION_LIST_H

#include "core/options/closure.h"
#include "core/options/data.h"
#include "core/options/fitting.h"
#include "core/options/foam.h"
#include "core/options/general.h"
#include "core/options/hybrid.h"
#include "core/options/kinetics.h"
#include "core/options/manifold.h"
#include "core/options/reactor.h"
#include "core/options/selection.h"
#include "core/options/skeletal.h"

/* clang-format off */
#define PCR_OPTION_LIST(X) \
    PCR_GENERAL_OPTIONS(X) \
    PCR_DATA_OPTIONS(X) \
    PCR_FOAM_OPTIONS(X) \
    PCR_FITTING_OPTIONS(X) \
    PCR_KINETICS_OPTIONS(X) \
    PCR_REACTOR_OPTIONS(X) \
    PCR_SELECTION_OPTIONS(X) \
    PCR_MANIFOLD_OPTIONS(X) \
    PCR_SKELETAL_OPTIONS(X) \
    PCR_HYBRID_OPTIONS(X) \
    PCR_CLOSURE_OPTIONS(X)
/* clang-format on */

#endif
