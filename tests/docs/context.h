/* The names that the manual's fragments of C and C++ may use without declaring them. */
#include <math.h>
#include <pcrem/pcrem.h>
#include <stdio.h>
#include <stdlib.h>

extern pcrem_status status;
extern pcrem_options *options;
extern pcrem_dataset *dataset, *snapshot, *history, *fields, *filled, *all, *share;
extern pcrem_pca *pca;
extern pcrem_ensemble *ensemble, *reduced;
extern pcrem_sensitivity *sensitivity;
extern pcrem_candidate *candidate;
extern pcrem_topology *topology;
extern pcrem_table *reactions;
extern pcrem_reduction *reduction;
extern pcrem_model *model;
extern pcrem_workspace *workspace, **workspaces;
extern pcrem_mechanism *mechanism, *skeletal;
extern pcrem_kinetics *kinetics;
extern pcrem_integrator *integrator;
extern pcrem_closure *closure;

extern int rank, size, n_bytes;
extern void *bytes;
extern int64_t n_cells, n_pcs, n_outputs, n_species, n_retained;
extern int32_t *flags, *outcomes;
extern double t, dt, p, pressure, *T, *Y, *states, *scores, *values, *chemical_time;
extern float *temperature;
