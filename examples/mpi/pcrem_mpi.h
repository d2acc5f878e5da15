/** @file
 * Makes libpcrem's calls collective over an MPI communicator; see pcrem/collective.h. This header
 * is the whole adapter, so it works with whichever MPI the program is compiled with. */
#ifndef PCREM_MPI_H
#define PCREM_MPI_H

#include <mpi.h>
#include <pcrem/pcrem.h>

/* The communicator travels in `user` as its Fortran number, so nothing has to be kept alive. */
static inline int pcrem_mpi_allreduce(void *user, pcrem_operation operation, int64_t count,
                                      double *values) {
    MPI_Op op = operation == PCREM_OPERATION_SUM       ? MPI_SUM
                : operation == PCREM_OPERATION_MINIMUM ? MPI_MIN
                                                       : MPI_MAX;
    MPI_Comm communicator = MPI_Comm_f2c((MPI_Fint)(intptr_t)user);
    return MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_DOUBLE, op, communicator) !=
           MPI_SUCCESS;
}

/** Make the calls that get these options collective over a communicator, which must stay valid
 * while they run. Every rank of it calls this. The library's own threads never call MPI, so
 * MPI_THREAD_FUNNELED is enough.
 * @return The same on all ranks: PCREM_OK, PCREM_ERR_IO if MPI failed, or the failure of
 *         pcrem_options_set_collective(), which the rank that met it can explain. @since 0.1 */
static inline pcrem_status pcrem_mpi_attach(pcrem_options *options, MPI_Comm communicator) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is never dereferenced */
    void *user = (void *)(intptr_t)MPI_Comm_c2f(communicator);
    int rank = 0, size = 0;
    if (MPI_Comm_rank(communicator, &rank) != MPI_SUCCESS ||
        MPI_Comm_size(communicator, &size) != MPI_SUCCESS)
        return PCREM_ERR_IO;
    double worst = pcrem_options_set_collective(options, rank, size, pcrem_mpi_allreduce, user);
    if (pcrem_mpi_allreduce(user, PCREM_OPERATION_MAXIMUM, 1, &worst) != 0)
        return PCREM_ERR_IO;
    return (pcrem_status)(int)worst;
}

#endif
