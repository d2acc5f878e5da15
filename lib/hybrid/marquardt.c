/* Levenberg-Marquardt, in double, for the paper's single-output network: two hidden layers of 20
 * tanh units. Its normal equations are summed over blocks of rows, so memory is bounded. */
#include "core/random.h"
#include "hybrid/training.h"

#include <cblas.h>
#include <lapacke.h>

enum { WIDTH = 20, N_LAYERS = 3, BLOCK = 128, STRIDE = BLOCK + 8 };

/* Times the squared weights, beside the mean squared error: it keeps them fit to round to float. */
constexpr double weight_decay = 1e-8;

typedef struct {
    const pcr_fitting *task;
    int sizes[N_LAYERS + 1], starts[N_LAYERS + 1]; /* each layer is laid out as a pcr_layer */
    int n_weights;
    double *weights, *trial, *factor;
    double *block; /* a column of slopes for each weight, then one of errors */
    double *gram;  /* of those columns: JᵀJ, and in the last row Jᵀe */
} problem;

/* A row's error and, unless slopes is null, its derivatives by the weights, STRIDE apart. */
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
                slopes[(ptrdiff_t)(self->starts[l] + i * n_out + j) * STRIDE] =
                    (i < n_in ? in[i] : 1) * deltas[l][j];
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
        const double error = run_row(self, weights, row, nullptr);
        sum += error * error;
    }
    return sum / (double)self->task->lessons->n_rows;
}

static double objective(const problem *self, const double *weights) {
    return mean_square(self, weights) +
           weight_decay * cblas_ddot(self->n_weights, weights, 1, weights, 1);
}

static void linearize(const problem *self) {
    const int64_t n = self->n_weights, n_rows = self->task->lessons->n_rows;
    memset(self->gram, 0, (size_t)((n + 1) * (n + 1)) * sizeof(double));
    for (int64_t first = 0; first < n_rows; first += BLOCK) {
        const int64_t count = pcr_min(BLOCK, n_rows - first);
        if (count < BLOCK)
            memset(self->block, 0, (size_t)((n + 1) * STRIDE) * sizeof(double));
        for (int64_t i = 0; i < count; i++)
            self->block[n * STRIDE + i] = run_row(self, self->weights, first + i, self->block + i);
        pcr_kernels()->add_gram(&(pcr_block){count, n + 1, STRIDE, self->block}, self->gram);
    }
}

/* Set the trial weights, and return their objective. */
static double try_step(const problem *self, double damping) {
    const int n = self->n_weights;
    const double per_row = 1 / (double)self->task->lessons->n_rows;
    const double *gradient = self->gram + (ptrdiff_t)n * (n + 1);
    for (int64_t i = 0; i < n; i++) {
        for (int64_t j = 0; j <= i; j++)
            self->factor[j * n + i] = per_row * self->gram[i * (n + 1) + j];
        self->factor[i * (n + 1)] += weight_decay + damping;
        self->trial[i] = -(per_row * gradient[i] + weight_decay * self->weights[i]);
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
        while (!((reached = try_step(self, damping)) < least)) {
            damping *= 3;
            if (damping > 1e6)
                return;
        }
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
    self.factor = PCR_TAKE(arena, double, (n * n));
    self.block = PCR_TAKE(arena, double, (n + 1) * STRIDE);
    self.gram = PCR_TAKE(arena, double, (n + 1) * (n + 1));
    PCR_TRY(pcr_arena_check(arena));
    randomize(&self);
    descend(&self);
    *error = sqrt(mean_square(&self, self.weights));
    return export(&self, arena, net);
}
