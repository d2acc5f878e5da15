/* The gas kernels for a single state, compiled once for each instruction set. */
#define PCR_ONE_LANE
#include "kinetics/kernels_step.h"

const pcr_gas_kernels PCR_KERNEL_TABLE(pcr_gas_single) = GAS_KERNELS;
