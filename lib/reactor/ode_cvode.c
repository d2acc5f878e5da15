/* The adapter to CVODE's backward differentiation formulas, for SUNDIALS 6 and 7. */
#include "reactor/ode.h"

#include "core/numbers.h"
#include "reactor/vectors.h"

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

static_assert(sizeof(sunrealtype) == sizeof(double), "SUNDIALS must be built for doubles");

struct pcr_ode {
    pcr_object object;
    pcr_ode_system system;
    pcr_tolerances tolerances;
    double first_gauge, end_time;
    double shift; /* of the matrix that the system holds */
    SUNContext context;
    N_Vector state, derivative;
    SUNMatrix matrix;
    SUNLinearSolver solver;
    void *cvode;
};

pcrem_status pcr_ode_check_available(void) { return PCREM_OK; }

#if SUNDIALS_VERSION_MAJOR >= 7
static bool create_context(SUNContext *context) {
    return SUNContext_Create(SUN_COMM_NULL, context) == 0 &&
           SUNContext_ClearErrHandlers(*context) == 0;
}
static void silence(void *cvode) { CVodeSetMaxHnilWarns(cvode, -1); }
#else
static bool create_context(SUNContext *context) { return SUNContext_Create(nullptr, context) == 0; }
static void silence(void *cvode) { CVodeSetErrFile(cvode, nullptr); }
#endif

static const pcr_vector_kernels *kernels(void) {
    return PCR_KERNELS_AT(pcr_vectors, pcr_simd_chosen());
}

static void combine(double a, N_Vector x, double b, N_Vector y, N_Vector z) {
    kernels()->combine(NV_LENGTH_S(z), a, NV_DATA_S(x), b, NV_DATA_S(y), NV_DATA_S(z));
}

static void scale(double a, N_Vector x, N_Vector z) { combine(a, x, 0, x, z); }

static void fill(double value, N_Vector z) {
    double *values = NV_DATA_S(z);
    for (int64_t i = 0, size = NV_LENGTH_S(z); i < size; i++)
        values[i] = value;
}

static double norm(N_Vector x, N_Vector weights) {
    return kernels()->norm(NV_LENGTH_S(x), NV_DATA_S(x), NV_DATA_S(weights));
}

static int weigh(N_Vector state, N_Vector weights, void *self) {
    const pcr_ode *ode = self;
    const pcr_tolerances tolerances = ode->tolerances;
    const double rise = pcr_greater(NV_DATA_S(state)[tolerances.gauge] - ode->first_gauge, 0);
    kernels()->weigh(NV_LENGTH_S(state), NV_DATA_S(state), tolerances.relative,
                     1 + tolerances.growth * rise, tolerances.absolute, NV_DATA_S(weights));
    return 0;
}

static int derive(double, N_Vector state, N_Vector derivative, void *self) {
    const pcr_ode_system *system = &((pcr_ode *)self)->system;
    return system->derive(system->context, NV_DATA_S(state), NV_DATA_S(derivative)) ? 0 : 1;
}

/* CVODE asks for I - gamma·J, which is gamma (shift·I - J). An analytic Jacobian costs less than
 * the iterations that a stale one would add, so it is always renewed. */
static int prepare(double, N_Vector state, N_Vector derivative, SUNMatrix, sunbooleantype,
                   sunbooleantype *renewed, double gamma, void *self, N_Vector, N_Vector,
                   N_Vector) {
    pcr_ode *ode = self;
    ode->shift = 1 / gamma;
    ode->system.prepare(ode->system.context, NV_DATA_S(state), NV_DATA_S(derivative), ode->shift);
    *renewed = SUNTRUE;
    return 0;
}

static int solve(SUNLinearSolver solver, SUNMatrix, N_Vector solution, N_Vector right, double) {
    const pcr_ode *ode = solver->content;
    N_VScale(ode->shift, right, solution);
    ode->system.solve(ode->system.context, NV_DATA_S(solution));
    return 0;
}

static SUNLinearSolver_Type solver_type(SUNLinearSolver) { return SUNLINEARSOLVER_DIRECT; }

static SUNMatrix_ID matrix_type(SUNMatrix) { return SUNMATRIX_CUSTOM; }

/* The system keeps the matrix, so CVODE gets an empty one. */
static bool attach_own_solver(pcr_ode *ode) {
    ode->matrix = SUNMatNewEmpty(ode->context);
    ode->solver = SUNLinSolNewEmpty(ode->context);
    if (!ode->matrix || !ode->solver)
        return false;
    ode->matrix->ops->getid = matrix_type;
    ode->solver->content = ode;
    ode->solver->ops->gettype = solver_type;
    ode->solver->ops->solve = solve;
    return CVodeSetLinearSolver(ode->cvode, ode->solver, ode->matrix) == 0 &&
           CVodeSetLinSysFn(ode->cvode, prepare) == 0;
}

static bool attach_dense_solver(pcr_ode *ode) {
    const sunindextype size = (sunindextype)ode->system.size;
    ode->matrix = SUNDenseMatrix(size, size, ode->context);
    ode->solver = ode->matrix ? SUNLinSol_Dense(ode->state, ode->matrix, ode->context) : nullptr;
    return ode->solver && CVodeSetLinearSolver(ode->cvode, ode->solver, ode->matrix) == 0;
}

static void finalize(void *self) {
    pcr_ode *ode = self;
    CVodeFree(&ode->cvode);
    if (ode->solver && ode->system.prepare)
        ode->solver->content = nullptr; /* or else it would be freed */
    SUNLinSolFree(ode->solver);
    SUNMatDestroy(ode->matrix);
    N_VDestroy(ode->state);
    N_VDestroy(ode->derivative);
    if (ode->context)
        SUNContext_Free(&ode->context);
}

/* CVODE's vectors are clones, which inherit these operations. */
static N_Vector new_vector(const pcr_ode *ode) {
    N_Vector vector = N_VNew_Serial((sunindextype)ode->system.size, ode->context);
    if (vector) {
        vector->ops->nvlinearsum = combine;
        vector->ops->nvscale = scale;
        vector->ops->nvconst = fill;
        vector->ops->nvwrmsnorm = norm;
    }
    return vector;
}

/* Over long steps an old matrix lets Newton's iteration stop far from its goal, and orders above 2
 * swing about an equilibrium. Either can double the steps. */
static bool suit_long_steps(void *cvode) {
    return CVodeSetLSetupFrequency(cvode, 5) == 0 && CVodeSetMaxOrd(cvode, 2) == 0;
}

/* With valid arguments, only memory can fail. */
static bool set_up(pcr_ode *ode, const double *state) {
    if (!create_context(&ode->context))
        return false;
    ode->state = new_vector(ode);
    ode->derivative = new_vector(ode);
    ode->cvode = CVodeCreate(CV_BDF, ode->context);
    if (!ode->state || !ode->derivative || !ode->cvode)
        return false;
    memcpy(NV_DATA_S(ode->state), state, (size_t)ode->system.size * sizeof *state);
    silence(ode->cvode);
    return CVodeInit(ode->cvode, derive, 0, ode->state) == 0 &&
           CVodeSetUserData(ode->cvode, ode) == 0 && CVodeWFtolerances(ode->cvode, weigh) == 0 &&
           CVodeSetStopTime(ode->cvode, ode->end_time) == 0 &&
           CVodeSetMaxErrTestFails(ode->cvode, 20) == 0 &&
           CVodeSetMaxNonlinIters(ode->cvode, 4) == 0 &&
           (!ode->tolerances.is_coarse || suit_long_steps(ode->cvode)) &&
           (ode->system.prepare ? attach_own_solver(ode) : attach_dense_solver(ode));
}

pcrem_status pcr_ode_create(const pcr_ode_system *system, const double *state,
                            pcr_tolerances tolerances, double end_time, pcr_ode **ode) {
    pcr_ode *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->system = *system;
    made->tolerances = tolerances;
    made->first_gauge = state[tolerances.gauge];
    made->end_time = end_time;
    const pcrem_status status = set_up(made, state) ? PCREM_OK : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, ode);
}

static const char *explain(int flag) {
    switch (flag) {
    case CV_TOO_MUCH_ACC:
        return "the tolerances are too tight";
    case CV_ERR_FAILURE:
        return "no step met the tolerances";
    case CV_CONV_FAILURE:
        return "Newton's iteration did not converge";
    case CV_RHSFUNC_FAIL:
    case CV_FIRST_RHSFUNC_ERR:
    case CV_REPTD_RHSFUNC_ERR:
    case CV_UNREC_RHSFUNC_ERR:
        return "the state or its rates went out of bounds";
    default:
        return "CVODE gave up";
    }
}

pcrem_status pcr_ode_step(pcr_ode *ode, pcr_ode_point *point) {
    /* It only bounds the first step, which a distant one would make too long. */
    const double first_goal = pcr_lesser(ode->end_time, 1e-6);
    const int flag = CVode(ode->cvode, first_goal, ode->state, &point->time, CV_ONE_STEP);
    if (flag == CV_MEM_FAIL)
        return PCR_FAIL_MEMORY();
    if (flag < 0 || CVodeGetDky(ode->cvode, point->time, 1, ode->derivative) != 0)
        return PCR_FAIL(PCREM_ERR_NUMERIC, "%s at t = %g s", explain(flag), point->time);
    CVodeGetLastOrder(ode->cvode, &point->order);
    point->state = NV_DATA_S(ode->state);
    point->derivative = NV_DATA_S(ode->derivative);
    return PCREM_OK;
}
