/* Compiled once for each instruction set. */
#include "closure/kernels.h"

#include "simd/doubles.h"

enum { STRIDE = PCR_CLOSURE_STRIDE, MOST = PCR_MAX_CLOSURE_ELEMENTS, ROUNDS = 4 };

/* A cell whose changes are all smaller is inert. */
constexpr double dead_zone = 1e-10;

INLINE vdouble at(const double *tile, int64_t row) { return load_doubles(tile + row * STRIDE); }
INLINE vdouble positive(vdouble v) { return greater_double(v, (vdouble){}); }
INLINE vdouble safe_log(vdouble v) { return log_doubles(greater_double(v, splat_double(1e-300))); }

static void encode(const pcrem_closure *closure, int64_t n_cells, const double *states,
                   float *inputs) {
    const int64_t n = closure->n_retained;
    for (int64_t i = 0; i < 2 * n + PCR_N_CONDITION_ROWS; i++) {
        const pcr_input_map map = closure->inputs[i];
        for (int64_t cell = 0; cell < n_cells; cell += DOUBLES) {
            vdouble x = at(states + cell, i < n ? i : i - n);
            if (i >= n && i < 2 * n)
                x = exp_doubles(greater_double(safe_log(x) * (1 / 3.), splat_double(-30)));
            else if (i > 2 * n + PCR_ROW_T)
                x = safe_log(x);
            *(vhalf *)(inputs + i * STRIDE + cell) = __builtin_convertvector(
                (clamp_doubles(x, map.low, map.high) - map.centre) * map.scale, vhalf);
        }
    }
}

/* The changes as the network gives them, but for making more than there are atoms for. */
static void unpack(const pcrem_closure *closure, const double *states, const float *outputs,
                   double *changes) {
    const int64_t n = closure->n_retained, n_elements = closure->n_elements;
    const vdouble root_step = root_doubles(at(states, n + PCR_ROW_STEP));
    vdouble totals[MOST] = {};
    for (int64_t k = 0; k < n; k++)
        for (int64_t e = 0; e < n_elements; e++)
            totals[e] += closure->element_shares[k * n_elements + e] * positive(at(states, k));
    for (int64_t k = 0; k < n; k++) {
        const vdouble root =
            __builtin_convertvector(*(const vhalf *)(outputs + k * STRIDE), vdouble);
        vdouble change = root * root * root * closure->units[k] * root_step;
        for (int64_t e = 0; e < n_elements; e++) {
            const double share = closure->element_shares[k * n_elements + e];
            if (share > 0)
                change = lesser_double(change, totals[e] * (1 / share) - positive(at(states, k)));
        }
        store_doubles(changes + k * STRIDE, closure->units[k] == 0 ? (vdouble){} : change);
    }
}

/* How freely a change may be corrected: as its size, since its error is, but less so the less is
 * left of the species. */
INLINE vdouble freedom(vdouble fraction_before, vdouble change) {
    return lesser_double(magnitude_doubles(change), fraction_before + change);
}

/* Solve a symmetric system, given by its upper half, in place. It may be singular. */
static void solve(vdouble matrix[MOST][MOST], vdouble vector[MOST], int64_t size) {
    for (int64_t e = 0; e < size; e++)
        matrix[e][e] += 1e-14 * matrix[e][e] + 1e-200;
    for (int64_t e = 0; e < size; e++) {
        matrix[e][e] = 1 / greater_double(matrix[e][e], splat_double(1e-200));
        for (int64_t f = e + 1; f < size; f++) {
            const vdouble ratio = matrix[e][f] * matrix[e][e];
            for (int64_t g = f; g < size; g++)
                matrix[f][g] -= ratio * matrix[e][g];
            vector[f] -= ratio * vector[e];
        }
    }
    for (int64_t e = size - 1; e >= 0; e--) {
        for (int64_t f = e + 1; f < size; f++)
            vector[e] -= matrix[e][f] * vector[f];
        vector[e] *= matrix[e][e];
    }
}

/* Clip the changes, and then correct them by weighted least squares so that no element's do. */
INLINE void balance(const pcrem_closure *closure, int64_t n_elements, const double *states,
                    double *changes) {
    vdouble matrix[MOST][MOST], excess[MOST];
    for (int64_t e = 0; e < n_elements; e++) {
        excess[e] = (vdouble){};
        for (int64_t f = e; f < n_elements; f++)
            matrix[e][f] = (vdouble){};
    }
    const double *shares = closure->element_shares;
    for (int64_t k = 0; k < closure->n_retained; k++, shares += n_elements) {
        const vdouble before = positive(at(states, k));
        const vdouble change = greater_double(at(changes, k), -before);
        store_doubles(changes + k * STRIDE, change);
        for (int64_t e = 0; e < n_elements; e++) {
            excess[e] += shares[e] * change;
            for (int64_t f = e; f < n_elements; f++)
                matrix[e][f] += shares[e] * shares[f] * freedom(before, change);
        }
    }
    solve(matrix, excess, n_elements);
    shares = closure->element_shares;
    for (int64_t k = 0; k < closure->n_retained; k++, shares += n_elements) {
        vdouble pull = {};
        for (int64_t e = 0; e < n_elements; e++)
            pull += shares[e] * excess[e];
        const vdouble change = at(changes, k);
        store_doubles(changes + k * STRIDE,
                      change - pull * freedom(positive(at(states, k)), change));
    }
}

/* Shorten the changes until none overdraws its species; drop them if they do not balance. */
static void secure(const pcrem_closure *closure, const double *states, double *changes) {
    const int64_t n = closure->n_retained, n_elements = closure->n_elements;
    vdouble share = splat_double(1), largest = {}, excess[MOST] = {};
    for (int64_t k = 0; k < n; k++) {
        const vdouble before = positive(at(states, k)), change = at(changes, k);
        /* An overdraft that is below round-off is only clipped. */
        share = choose_doubles(before + share * change < -1e-18, before / -change, share);
        largest = greater_double(largest, magnitude_doubles(change));
        for (int64_t e = 0; e < n_elements; e++)
            excess[e] += closure->element_shares[k * n_elements + e] * change;
    }
    vlong sound = share * largest > dead_zone;
    for (int64_t e = 0; e < n_elements; e++)
        sound &= magnitude_doubles(excess[e]) < 1e-15;
    for (int64_t k = 0; k < n; k++) {
        const vdouble change = greater_double(share * at(changes, k), -positive(at(states, k)));
        store_doubles(changes + k * STRIDE, choose_doubles(sound, change, (vdouble){}));
    }
}

static void decode(const pcrem_closure *closure, int64_t n_cells, const double *states,
                   const float *outputs, double *changes) {
    for (int64_t cell = 0; cell < n_cells; cell += DOUBLES) {
        unpack(closure, states + cell, outputs + cell, changes + cell);
        for (int round = 0; round < ROUNDS; round++) {
            if (closure->n_elements == 4) /* C, H, O and N, with the sums in registers */
                balance(closure, 4, states + cell, changes + cell);
            else
                balance(closure, closure->n_elements, states + cell, changes + cell);
        }
        secure(closure, states + cell, changes + cell);
    }
}

const pcr_closure_kernel_set PCR_KERNEL_TABLE(pcr_closure_kernels) = {encode, decode};
