/* An in-house code in miniature: a diffusion flame between two streams, under a strain rate a(t).
 * Along the mass coordinate m = ∫ rho dx, at unity Lewis numbers, every field f obeys
 *
 *     df/dt = a m df/dm + d/dm (rho² D df/dm) + S.
 *
 * The fields are the species in detailed.c and the PCs in reduced.c; see docs/pc-transport.md. */
#ifndef EXAMPLES_FLAME_H
#define EXAMPLES_FLAME_H

#include "example.h"

#include <math.h>

enum { N_CELLS = 128 }; /* the first holds the fuel and the last the oxidiser */

/* Print a line and exit. */
#define stop(...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(1))

/* The command line: settings.c */
typedef enum {
    FUEL,
    FUEL_T,
    OXIDIZER,
    OXIDIZER_T,
    PRESSURE,
    TRAIN,
    STRAIN,
    PCS,
    SEED,
    RELAXATION,
    RIVAL,
    OUT,
    N_SETTINGS
} setting;

enum { MOST_ITEMS = 32 };

typedef struct {
    int count;
    double items[MOST_ITEMS], least, greatest;
} list;

pcrem_options *read_settings(int argc, char **argv);
const char *text_of(setting which);
double number_of(setting which);
list list_of(setting which);
double read_positive(const char *what, const char *text);

/* The flow: flow.c. A flow time is the inverse of the nominal strain rate, and a frame is a fifth
 * of one. Runs are compared frame by frame. */
enum { FRAMES_PER_FLOW_TIME = 5, N_FRAMES = 40 };

typedef struct {
    double strain;    /* nominal, in 1/s */
    double spacing;   /* of the grid, in kg/m² */
    bool oscillating; /* by half the strain rate, twice, and then holding it */
} flow;

/* A flow whose grid spans the mixing layer, for a gas with this rho² D. */
flow flow_at(double strain, double mixing);
double strain_at(const flow *self, double time);
double time_step(const flow *self, int steps_per_frame);

/* Advance the first n_fields of each cell's `width` values, given their sources in an array of the
 * same shape, which is overwritten. */
void transport(const flow *self, double time, double step, const double mixing[N_CELLS],
               int64_t n_fields, int64_t width, double *fields, double *sources);

/* The gas: gas.c. A cell's state is the mixture fraction Z, the mass fractions, and T. A profile is
 * a state for each cell, and a history is a profile for each frame. */
enum { AT_Z, AT_SPECIES };

typedef struct {
    pcrem_mechanism *mechanism;
    pcrem_kinetics *properties;
    int64_t width, at_T; /* of a state */
    double pressure;
    double *fuel, *oxidizer; /* states */
    double fuel_enthalpy, oxidizer_enthalpy;
    double mixing; /* the greater rho² D of the streams */
} gas;

double *new_array(int64_t count);
double *copy_profile(const gas *self, const double *profile);

gas load_gas(const char *path, const pcrem_options *options, double pressure);
/* Compositions are in moles, such as "O2:1,N2:3.76". */
void set_streams(gas *self, const char *fuel, double fuel_T, const char *oxidizer,
                 double oxidizer_T);
void free_gas(gas *self);
const char *column_name(const gas *self, int64_t column);

/* Bring T in line with the enthalpy, which is linear in Z, and give rho² D. */
void update_properties(const gas *self, int n_iterations, double *profile, double mixing[N_CELLS]);
int hottest_cell(const gas *self, const double *profile);

/* A view of states, with a column for each of their values. */
pcrem_dataset *view_states(const gas *self, int64_t n_rows, const double *states);
/* Copy a profile onto a dataset, with its sources, rho and D. */
void append_profile(const gas *self, const double *profile, const double *sources,
                    pcrem_dataset *training);

/* Detailed chemistry: detailed.c */
typedef struct {
    const gas *gas;
    pcrem_integrator *integrator;
    int steps_per_frame;
} detailed_solver;

/* A rough flame, to settle. */
double *light_flame(const detailed_solver *self);
void settle(const detailed_solver *self, double strain, int n_frames, double *profile);
/* Add flames under steps of strain, with their sources, to the training data. */
void add_training_flames(const detailed_solver *self, double strain, double *profile,
                         pcrem_dataset *training);
double *run_detailed(const detailed_solver *self, const flow *stream, const double *start);

/* PC transport: reduced.c */
pcrem_model *fit_model(const gas *mixture, const pcrem_dataset *training, pcrem_options *options);
/* Counts the cells that the model flags, over all frames. */
double *run_reduced(const gas *mixture, const pcrem_model *model, const flow *stream,
                    int steps_per_frame, const double *start, int *n_flagged);

/* Errors: compare.c */
typedef struct {
    const char *name;
    double *history;
    double seconds;
    int steps_per_frame, n_flagged;
} run;

/* The worst error in any frame, over its limit: 2 % for peak T, and 3 % for a major species. */
double share_of_limits(const gas *mixture, const run *trial, const run *reference);
/* The first run is the reference, the second the PCs', and any third a rival's. */
void print_runs(const gas *mixture, int n_runs, const run *runs);

#endif
