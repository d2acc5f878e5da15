/** @file
 * manifold. */
#ifndef PCREM_MANIFOLD_H
#define PCREM_MANIFOLD_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
