/** @file
 * closure. */
#ifndef PCREM_CLOSURE_H
#define PCREM_CLOSURE_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
