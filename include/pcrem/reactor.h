/** @file
 * reactor. */
#ifndef PCREM_REACTOR_H
#define PCREM_REACTOR_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

PCREM_END_DECLS
#endif
