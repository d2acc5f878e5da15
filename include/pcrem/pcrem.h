/** @file
 * libpcrem: principal components and small networks that make combustion chemistry cheap for CFD.
 * Include this header alone. */
#ifndef PCREM_PCREM_H
#define PCREM_PCREM_H

#include "pcrem/buffer.h"
#include "pcrem/candidate.h"
#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/ensemble.h"
#include "pcrem/model.h"
#include "pcrem/network.h"
#include "pcrem/options.h"
#include "pcrem/pca.h"
#include "pcrem/reduction.h"
#include "pcrem/sensitivity.h"
#include "pcrem/table.h"
#include "pcrem/topology.h"
#include "pcrem/workspace.h"

#endif
