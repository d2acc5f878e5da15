/* The two streams, and the properties of their mixtures. */
#include "flame.h"

enum { ENTHALPY, HEAT_CAPACITY, DENSITY, DIFFUSIVITY, N_PROPERTIES };

double *new_array(int64_t count) {
    double *array = calloc((size_t)count, sizeof *array);
    if (!array)
        stop("out of memory");
    return array;
}

double *copy_profile(const gas *self, const double *profile) {
    const int64_t count = N_CELLS * self->width;
    return memcpy(new_array(count), profile, (size_t)count * sizeof *profile);
}

gas load_gas(const char *path, const pcrem_options *options, double pressure) {
    gas self = {.pressure = pressure};
    check(pcrem_mechanism_load(path, options, &self.mechanism));
    check(pcrem_kinetics_create(self.mechanism, "h,cp,rho,D", &self.properties));
    self.at_T = AT_SPECIES + pcrem_mechanism_species_count(self.mechanism);
    self.width = self.at_T + 1;
    return self;
}

void free_gas(gas *self) {
    free(self->fuel);
    free(self->oxidizer);
    pcrem_kinetics_destroy(&self->properties);
    pcrem_mechanism_destroy(&self->mechanism);
}

const char *column_name(const gas *self, int64_t column) {
    if (column == AT_Z || column == self->at_T)
        return column == AT_Z ? "Z" : "T";
    return pcrem_mechanism_species_name(self->mechanism, column - AT_SPECIES);
}

static void evaluate(const gas *self, int64_t n_cells, const double *states,
                     double (*properties)[N_PROPERTIES]) {
    check(pcrem_kinetics_evaluate(self->properties, n_cells, PCREM_FLOAT64, states + self->at_T,
                                  self->width, &self->pressure, 0, states + AT_SPECIES, self->width,
                                  1, properties, N_PROPERTIES, 1));
}

static double mixing_of(const double *properties) {
    return properties[DENSITY] * properties[DENSITY] * properties[DIFFUSIVITY];
}

static double *read_composition(const gas *self, const char *composition) {
    double *state = new_array(self->width), mass = 0;
    pcrem_table *table;
    check(pcrem_mechanism_species(self->mechanism, &table));
    char text[256], *rest = text;
    snprintf(text, sizeof text, "%s", composition);
    while (rest) {
        char *moles = strsep(&rest, ",");
        const char *name = strsep(&moles, ":");
        const int64_t species = pcrem_mechanism_find_species(self->mechanism, name);
        if (species < 0)
            stop("the mechanism has no species '%s'; set fuel= and oxidizer=", name);
        const double share =
            (moles ? read_positive(name, moles) : 1) *
            pcrem_table_number(table, species, pcrem_table_find_column(table, "molar_mass"));
        state[AT_SPECIES + species] += share;
        mass += share;
    }
    for (int64_t k = AT_SPECIES; k < self->at_T; k++)
        state[k] /= mass;
    pcrem_table_destroy(&table);
    return state;
}

void set_streams(gas *self, const char *fuel, double fuel_T, const char *oxidizer,
                 double oxidizer_T) {
    double properties[2][N_PROPERTIES];
    self->fuel = read_composition(self, fuel);
    self->fuel[AT_Z] = 1;
    self->fuel[self->at_T] = fuel_T;
    evaluate(self, 1, self->fuel, &properties[0]);
    self->oxidizer = read_composition(self, oxidizer);
    self->oxidizer[self->at_T] = oxidizer_T;
    evaluate(self, 1, self->oxidizer, &properties[1]);
    self->fuel_enthalpy = properties[0][ENTHALPY];
    self->oxidizer_enthalpy = properties[1][ENTHALPY];
    self->mixing = fmax(mixing_of(properties[0]), mixing_of(properties[1]));
}

void update_properties(const gas *self, int n_iterations, double *profile, double mixing[N_CELLS]) {
    double properties[N_CELLS][N_PROPERTIES];
    for (int iteration = 0; iteration < n_iterations; iteration++) {
        evaluate(self, N_CELLS, profile, properties);
        for (int i = 0; i < N_CELLS; i++) {
            double *state = profile + i * self->width;
            const double enthalpy =
                state[AT_Z] * self->fuel_enthalpy + (1 - state[AT_Z]) * self->oxidizer_enthalpy;
            state[self->at_T] +=
                (enthalpy - properties[i][ENTHALPY]) / properties[i][HEAT_CAPACITY];
            mixing[i] = mixing_of(properties[i]);
        }
    }
}

int hottest_cell(const gas *self, const double *profile) {
    const double *temperatures = profile + self->at_T;
    int hottest = 0;
    for (int i = 1; i < N_CELLS; i++)
        if (temperatures[i * self->width] > temperatures[hottest * self->width])
            hottest = i;
    return hottest;
}

pcrem_dataset *view_states(const gas *self, int64_t n_rows, const double *states) {
    pcrem_dataset *view;
    check(pcrem_dataset_create(&view));
    for (int64_t k = 0; k < self->width; k++)
        check(pcrem_dataset_borrow(view, column_name(self, k), n_rows, PCREM_FLOAT64, states + k,
                                   self->width, nullptr, nullptr));
    return view;
}

void append_profile(const gas *self, const double *profile, const double *sources,
                    pcrem_dataset *training) {
    pcrem_dataset *rows = view_states(self, N_CELLS, profile);
    for (int64_t k = 0; k < self->at_T; k++) {
        char name[128];
        snprintf(name, sizeof name, "S_%s", column_name(self, k));
        check(pcrem_dataset_borrow(rows, name, N_CELLS, PCREM_FLOAT64, sources + k, self->width,
                                   nullptr, nullptr));
    }
    double properties[N_CELLS][N_PROPERTIES];
    evaluate(self, N_CELLS, profile, properties);
    for (int k = DENSITY; k <= DIFFUSIVITY; k++)
        check(pcrem_dataset_borrow(rows, pcrem_kinetics_output_name(self->properties, k), N_CELLS,
                                   PCREM_FLOAT64, &properties[0][k], N_PROPERTIES, nullptr,
                                   nullptr));
    check(pcrem_dataset_append(training, rows));
    pcrem_dataset_destroy(&rows);
}
