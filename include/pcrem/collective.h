/** @file
 * collective. */
#ifndef PCREM_COLLECTIVE_H
#define PCREM_COLLECTIVE_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
