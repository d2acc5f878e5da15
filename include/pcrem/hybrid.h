/** @file
 * hybrid. */
#ifndef PCREM_HYBRID_H
#define PCREM_HYBRID_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
