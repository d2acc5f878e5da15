/* The gas kernels for a vector of states, compiled once for each instruction set. */
#include "kinetics/kernels_step.h"

const pcr_gas_kernels PCR_KERNEL_TABLE(pcr_gas_wide) = GAS_KERNELS;
