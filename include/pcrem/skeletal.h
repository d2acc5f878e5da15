/** @file
 * skeletal. */
#ifndef PCREM_SKELETAL_H
#define PCREM_SKELETAL_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
