#include "kinetics/transport/kernel.h"

const pcr_transport_kernels PCR_KERNEL_TABLE(pcr_transport_wide) = {evaluate};
