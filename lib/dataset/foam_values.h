/* The columns of a case. A field is decoded when a row of it is first wanted at a time, and is then
 * kept in the store, so a process that takes a share of the rows reads only those times. */
#ifndef PCR_DATASET_FOAM_VALUES_H
#define PCR_DATASET_FOAM_VALUES_H

#include "dataset/derive.h"
#include "dataset/foam_survey.h"
#include "dataset/store.h"

#include <pthread.h>

typedef enum {
    PCR_FOAM_FROM_FILE,
    PCR_FOAM_FROM_MESH,
    PCR_FOAM_FROM_BALANCE /* the inert species is what the others leave */
} pcr_foam_origin;

/* One field at one time. Times share the cell centres of a mesh, and species share Ydefault. */
typedef struct {
    pcr_foam_origin origin;
    pcr_foam_place place;
    const char *name;
    int n_components;

    pthread_mutex_t lock;
    atomic_bool is_ready;
    bool is_raw;
    pcr_piece pieces[3];
} pcr_foam_slot;

typedef struct {
    int64_t slot; /* among a time's; see below */
    int component;
} pcr_foam_column;

enum { PCR_FOAM_TIME_SLOT, PCR_FOAM_CENTRE_SLOT, PCR_FOAM_FIRST_VARIABLE_SLOT };

typedef struct {
    pcr_derivation derivation;
    pcr_foam_survey *survey;
    pcr_store *store;
    pcr_store *files; /* holds no values: raw ones are read where they are */
    int64_t *starts;  /* the first row of each time, and the count of rows */
    pcr_foam_slot **slots;
    pcr_foam_column *columns;
} pcr_foam_values;

static inline pcr_foam_slot **pcr_foam_slots_at(const pcr_foam_values *values, int64_t time) {
    return values->slots + time * (PCR_FOAM_FIRST_VARIABLE_SLOT + values->survey->n_variables);
}

/* Its slots are null, and it has no columns yet. It retains the survey. */
pcrem_status pcr_foam_values_create(const pcr_foam_survey *survey, const pcrem_options *options,
                                    pcr_foam_values **values);

/* Check the start of a slot's file, and make the slot ready if that takes no more reading. */
pcrem_status pcr_foam_slot_check(const pcr_foam_values *values, const pcr_foam_time *time,
                                 pcr_foam_slot *slot);

#endif
