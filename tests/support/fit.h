/* Small trainings, and shorthands for their inputs and results. */
#ifndef TESTS_SUPPORT_FIT_H
#define TESTS_SUPPORT_FIT_H

#include "pcrem/pcrem.h"

/* Fit a basis and train. The settings follow "pcs=3 steps=200"; a bare key restores its default. */
pcrem_status test_try_training(const pcrem_dataset *data, const char *settings,
                               pcrem_ensemble **ensemble);
pcrem_ensemble *test_ensemble(const pcrem_dataset *data, const char *settings);
pcrem_model *test_model(const pcrem_dataset *data, const char *settings);

/* Whether two ensembles give the same model file. */
bool test_same_ensemble(const pcrem_ensemble *a, const pcrem_ensemble *b);

/* Replace *data by a copy in which a column is added, changed or, for null values, removed. */
void test_set_column(pcrem_dataset **data, const char *name, const double *values);

/* Give the flame pressures of 1 to 5 bar, and a density that follows them. */
void test_vary_pressure(pcrem_dataset **flame);

/* A row for each of the data's, to be freed. */
double *test_states(const pcrem_pca *pca, const pcrem_dataset *data);
double *test_scores(const pcrem_pca *pca, const pcrem_dataset *data);

/* A figure from the table of pcrem_ensemble_score(). */
double test_metric(const pcrem_table *metrics, const char *target, const char *units,
                   const char *subset, const char *figure);

#endif
