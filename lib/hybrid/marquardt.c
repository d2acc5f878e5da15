/* Levenberg-Marquardt, in double, for the paper's single-output network: two hidden layers of 20
 * tanh units. Its normal equations are summed over blocks of rows, so memory is bounded. */
#include "core/random.h"
#include "hybrid/training.h"

#include <cblas.h>
#include <lapacke.h>

enum { WIDTH = 20, N_LAYERS = 3, BLOCK = 256 };

/* Times the squared weights, beside the mean squared error: it keeps them fit to round to float. */
static const double weight_decay = 1e-8;

typedef struct {
    const pcr_fitting *task;
    int sizes[N_LAYERS + 1], starts[N_LAYERS + 1]; /* each layer is laid out as a pcr_layer */
    int n_weights;
    double *weights, *trial, *gradient, *normal, *factor, *jacobian;
} problem;

/* A row's error and, unless slopes is null, its derivatives by the weights. */
static double run_row(const problem *self, const double *weights, int64_t row, double *slopes) {
    const double *lesson = self->task->lessons->values + row * self->task->lessons->width;
    double values[N_LAYERS][WIDTH], deltas[N_LAYERS][WIDTH];
    for (int l = 0; l < N_LAYERS; l++) {
        const int n_in = self->sizes[l], n_out = self->sizes[l + 1];
        const double *layer = weights + self->starts[l], *in = l > 0 ? values[l - 1] : lesson;
        memcpy(values[l], layer + (ptrdiff_t)n_in * n_out, (size_t)n_out * sizeof(double));
        for (int i = 0; i < n_in; i++)
            for (int j = 0; j < n_out; j++)
                values[l][j] += in[i] * layer[i * n_out + j];
        for (int j = 0; l < N_LAYERS - 1 && j < n_out; j++)
            values[l][j] = 1 - 2 / (1 + exp(2 * values[l][j])); /* tanh, at a third of the cost */
    }
    deltas[N_LAYERS - 1][0] = 1;
    for (int l = N_LAYERS - 1; slopes && l >= 0; l--) {
        const int n_in = self->sizes[l], n_out = self->sizes[l + 1];
        const double *layer = weights + self->starts[l], *in = l > 0 ? values[l - 1] : lesson;
        for (int i = 0; i <= n_in; i++) {
            double sum = 0;
            for (int j = 0; j < n_out; j++) {
                slopes[self->starts[l] + i * n_out + j] = (i < n_in ? in[i] : 1) * deltas[l][j];
                sum += layer[i * n_out + j] * deltas[l][j];
            }
            if (l > 0 && i < n_in)
                deltas[l - 1][i] = sum * (1 - in[i] * in[i]);
        }
    }
    return values[N_LAYERS - 1][0] - lesson[self->task->first_column];
}

static double mean_square(const problem *self, const double *weights) {
    double sum = 0;
    for (int64_t row = 0; row < self->task->lessons->n_rows; row++) {
        const double error = run_row(self, weights, row, NULL);
        sum += error * error;
    }
    return sum / (double)self->task->lessons->n_rows;
}

static double objective(const problem *self, const double *weights) {
    return mean_square(self, weights) +
           weight_decay * cblas_ddot(self->n_weights, weights, 1, weights, 1);
}

/* Half the objective's gradient, and the mean of JᵀJ. */
static void linearize(const problem *self) {
    const int n = self->n_weights;
    const int64_t n_rows = self->task->lessons->n_rows;
    const double per_row = 1 / (double)n_rows;
    for (int i = 0; i < n; i++)
        self->gradient[i] = weight_decay * self->weights[i];
    for (int64_t first = 0; first < n_rows; first += BLOCK) {
        const int count = (int)pcr_min(BLOCK, n_rows - first);
        for (int64_t i = 0; i < count; i++) {
            double *slopes = self->jacobian + i * n;
            const double error = run_row(self, self->weights, first + i, slopes);
            cblas_daxpy(n, error * per_row, slopes, 1, self->gradient, 1);
        }
        cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, n, count, per_row, self->jacobian, n,
                    first > 0, self->normal, n);
    }
}

/* Set the trial weights, and return their objective. */
static double try_step(const problem *self, double damping) {
    const int n = self->n_weights;
    memcpy(self->factor, self->normal, (size_t)n * (size_t)n * sizeof(double));
    for (int64_t i = 0; i < n; i++) {
        self->factor[i * (n + 1)] += weight_decay + damping;
        self->trial[i] = -self->gradient[i];
    }
    if (LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', n, 1, self->factor, n, self->trial, n) != 0)
        return INFINITY;
    cblas_daxpy(n, 1, self->weights, 1, self->trial, 1);
    return objective(self, self->trial);
}

static void descend(const problem *self) {
    double least = objective(self, self->weights), damping = 1e-2;
    for (int64_t step = 0; step < self->task->n_steps; step++) {
        linearize(self);
        double reached = 0;
        while (!((reached = try_step(self, damping)) < least))
            if ((damping *= 3) > 1e6)
                return;
        memcpy(self->weights, self->trial, (size_t)self->n_weights * sizeof(double));
        least = reached;
        damping = pcr_greater(damping / 2, 1e-12);
    }
}

/* The first layer's units start spread over the inputs' range; the others as Glorot's. */
static void randomize(const problem *self) {
    for (int l = 0; l < N_LAYERS; l++) {
        const double bound = l == 0 ? 1.5 : sqrt(6.0 / (self->sizes[l] + self->sizes[l + 1]));
        for (int at = self->starts[l]; at < self->starts[l + 1]; at++)
            self->weights[at] = bound * (2 * pcr_random_unit(self->task->key, (uint64_t)at) - 1);
    }
    /* Dependence on the conditions should grow from none, as the data asks for it. */
    if (!self->task->follows_paper)
        memset(self->weights + WIDTH, 0, sizeof(double[PCR_N_CONDITIONS][WIDTH]));
}

static pcrem_status export(const problem *self, pcr_arena *arena, pcr_net *net) {
    *net = (pcr_net){.n_layers = N_LAYERS, .layers = PCR_TAKE(arena, pcr_layer, N_LAYERS)};
    PCR_TRY(pcr_arena_check(arena));
    for (int l = 0; l < N_LAYERS; l++) {
        net->layers[l] = pcr_layer_new(arena, self->sizes[l], self->sizes[l + 1],
                                       l < N_LAYERS - 1 ? PCR_TANH : PCR_LINEAR);
        PCR_TRY(pcr_arena_check(arena));
        for (int at = self->starts[l]; at < self->starts[l + 1]; at++)
            net->layers[l].weights[at - self->starts[l]] = (float)self->weights[at];
    }
    return PCREM_OK;
}

pcrem_status pcr_fit_by_marquardt(const pcr_fitting *task, pcr_arena *arena, pcr_net *net,
                                  double *error) {
    problem self = {.task = task, .sizes = {(int)task->lessons->n_inputs, WIDTH, WIDTH, 1}};
    for (int l = 0; l < N_LAYERS; l++)
        self.starts[l + 1] = self.starts[l] + (self.sizes[l] + 1) * self.sizes[l + 1];
    const int64_t n = self.n_weights = self.starts[N_LAYERS];
    self.weights = PCR_TAKE(arena, double, n);
    self.trial = PCR_TAKE(arena, double, n);
    self.gradient = PCR_TAKE(arena, double, n);
    self.normal = PCR_TAKE(arena, double, (n * n));
    self.factor = PCR_TAKE(arena, double, (n * n));
    self.jacobian = PCR_TAKE(arena, double, (n * BLOCK));
    PCR_TRY(pcr_arena_check(arena));
    randomize(&self);
    descend(&self);
    *error = sqrt(mean_square(&self, self.weights));
    return export(&self, arena, net);
}
