/** @file
 * selection. */
#ifndef PCREM_SELECTION_H
#define PCREM_SELECTION_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
