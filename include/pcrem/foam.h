/** @file
 * foam. */
#ifndef PCREM_FOAM_H
#define PCREM_FOAM_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
