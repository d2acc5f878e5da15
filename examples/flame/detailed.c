/* The flame with detailed chemistry: Strang splitting around the library's integrator. */
#include "flame.h"

constexpr double inert_below = 500; /* K; colder cells are skipped, as a CFD code would */

static void react(const detailed_solver *self, double step, double *profile) {
    const gas *mixture = self->gas;
    double steps[N_CELLS], *temperatures = profile + mixture->at_T;
    for (int i = 0; i < N_CELLS; i++) {
        const bool is_stream = i == 0 || i == N_CELLS - 1;
        steps[i] = is_stream || temperatures[i * mixture->width] < inert_below ? 0 : step;
    }
    check(pcrem_integrator_advance(self->integrator, N_CELLS, PCREM_FLOAT64, steps, 1, temperatures,
                                   mixture->width, &mixture->pressure, 0, profile + AT_SPECIES,
                                   mixture->width, 1, nullptr));
}

/* Take n_steps from the start of a frame. Sources, unless null, get the last step's mean rates. */
static void advance(const detailed_solver *self, const flow *stream, int frame, int n_steps,
                    double *profile, double *sources) {
    const gas *mixture = self->gas;
    const int64_t width = mixture->width, n_fields = mixture->at_T, size = N_CELLS * width;
    const double step = time_step(stream, self->steps_per_frame);
    double mixing[N_CELLS], *none = new_array(size);
    update_properties(mixture, 1, profile, mixing);
    for (int n = 0; n < n_steps; n++) {
        const double time = (frame * self->steps_per_frame + n) * step;
        memset(none, 0, (size_t)size * sizeof *none);
        transport(stream, time, step / 2, mixing, n_fields, width, profile, none);
        update_properties(mixture, 1, profile, mixing);
        if (sources)
            memcpy(sources, profile, (size_t)size * sizeof *profile);
        react(self, step, profile);
        for (int64_t k = 0; sources && k < size; k++)
            sources[k] = (profile[k] - sources[k]) / step;
        memset(none, 0, (size_t)size * sizeof *none);
        transport(stream, time + step / 2, step / 2, mixing, n_fields, width, profile, none);
    }
    update_properties(mixture, 1, profile, mixing);
    free(none);
}

static void require_flame(const gas *mixture, double strain, const double *profile) {
    const int64_t at_T = mixture->at_T;
    const double peak = profile[hottest_cell(mixture, profile) * mixture->width + at_T];
    if (peak < fmax(mixture->fuel[at_T], mixture->oxidizer[at_T]) + 300)
        stop("the streams do not burn at a strain rate of %g 1/s", strain);
}

static void blend(const gas *mixture, double z, const double *lean, const double *rich,
                  double *state) {
    const double share = (z - lean[AT_Z]) / (rich[AT_Z] - lean[AT_Z]);
    for (int64_t k = 0; k < mixture->width; k++)
        state[k] = lean[k] + share * (rich[k] - lean[k]);
}

/* Burn every mixture of the streams, and then mix the hottest one's products with each stream. */
double *light_flame(const detailed_solver *self) {
    const gas *mixture = self->gas;
    const int64_t width = mixture->width;
    double *burnt = new_array(N_CELLS * width), *profile = new_array(N_CELLS * width);
    for (int i = 0; i < N_CELLS; i++) {
        const double z = erfc(7 * ((double)i / (N_CELLS - 1) - 0.5)) / 2;
        blend(mixture, z, mixture->oxidizer, mixture->fuel, burnt + i * width);
        burnt[i * width + mixture->at_T] = 1500;
    }
    react(self, 0.01, burnt);
    const double *products = burnt + hottest_cell(mixture, burnt) * width;
    for (int i = 1; i < N_CELLS - 1; i++) {
        const double z = burnt[i * width + AT_Z];
        blend(mixture, z, z < products[AT_Z] ? mixture->oxidizer : mixture->fuel, products,
              profile + i * width);
    }
    memcpy(profile, mixture->fuel, (size_t)width * sizeof *profile);
    memcpy(profile + (N_CELLS - 1) * width, mixture->oxidizer, (size_t)width * sizeof *profile);
    double mixing[N_CELLS];
    update_properties(mixture, 4, profile, mixing);
    free(burnt);
    return profile;
}

void settle(const detailed_solver *self, double strain, int n_frames, double *profile) {
    const flow stream = flow_at(strain, self->gas->mixing);
    advance(self, &stream, 0, n_frames * self->steps_per_frame, profile, nullptr);
    require_flame(self->gas, strain, profile);
}

/* Steady flames fill only a sheet among the PCs. Sudden changes of strain give it thickness. */
void add_training_flames(const detailed_solver *self, double strain, double *profile,
                         pcrem_dataset *training) {
    enum { STEPS_PER_SAMPLE = 8, FRAMES_PER_RATE = 8 };
    const double factors[] = {0.5, 2, 1};
    double *sources = new_array(N_CELLS * self->gas->width);
    flow stream = flow_at(strain, self->gas->mixing);
    for (size_t k = 0; k < sizeof factors / sizeof *factors; k++) {
        stream.strain = factors[k] * strain;
        for (int n = 0; n < FRAMES_PER_RATE * self->steps_per_frame; n += STEPS_PER_SAMPLE) {
            advance(self, &stream, 0, STEPS_PER_SAMPLE, profile, sources);
            append_profile(self->gas, profile, sources, training);
        }
        require_flame(self->gas, stream.strain, profile);
    }
    free(sources);
}

double *run_detailed(const detailed_solver *self, const flow *stream, const double *start) {
    const int64_t size = N_CELLS * self->gas->width;
    double *history = new_array(N_FRAMES * size);
    for (int frame = 0; frame < N_FRAMES; frame++) {
        double *profile = history + frame * size;
        memcpy(profile, frame > 0 ? profile - size : start, (size_t)size * sizeof *profile);
        advance(self, stream, frame, self->steps_per_frame, profile, nullptr);
    }
    return history;
}
