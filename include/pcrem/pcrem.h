/** @file
 * libpcrem: principal components and small networks that make combustion chemistry cheap for CFD.
 * Include this header alone. */
#ifndef PCREM_PCREM_H
#define PCREM_PCREM_H

#include "pcrem/buffer.h"
#include "pcrem/candidate.h"
#include "pcrem/closure.h"
#include "pcrem/collective.h"
#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/ensemble.h"
#include "pcrem/foam.h"
#include "pcrem/hybrid.h"
#include "pcrem/integrator.h"
#include "pcrem/kinetics.h"
#include "pcrem/manifold.h"
#include "pcrem/mechanism.h"
#include "pcrem/model.h"
#include "pcrem/network.h"
#include "pcrem/options.h"
#include "pcrem/pca.h"
#include "pcrem/reactor.h"
#include "pcrem/reduction.h"
#include "pcrem/selection.h"
#include "pcrem/sensitivity.h"
#include "pcrem/skeletal.h"
#include "pcrem/table.h"
#include "pcrem/topology.h"
#include "pcrem/workspace.h"

#endif
