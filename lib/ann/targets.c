#include "ann/targets.h"

#include "core/text.h"
#include "dataset/dataset.h"
#include "dataset/roles.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool read_pc(const char **text, const char *prefix, int64_t n_pcs, int64_t *pc) {
    const size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0 || (*text)[length] < '1' || (*text)[length] > '9')
        return false;
    *pc = strtoll(*text + length, (char **)text, 10) - 1;
    return *pc < n_pcs;
}

bool pcr_is_pc_source(const char *name, int64_t n_pcs, int64_t *pc) {
    return read_pc(&name, "S_PC", n_pcs, pc) && !*name;
}

bool pcr_is_pc_diffusion(const char *name, int64_t n_pcs, int64_t *row, int64_t *column) {
    return read_pc(&name, "D_PC", n_pcs, row) && read_pc(&name, "_PC", n_pcs, column) && !*name;
}

pcrem_status pcr_partner_columns(const pcrem_pca *pca, const pcrem_dataset *dataset,
                                 const char *prefix, pcr_arena *scratch, int64_t *columns) {
    for (int64_t v = 0; v < pca->variables.count; v++) {
        const char *variable = pca->variables.items[v];
        const size_t size = strlen(prefix) + strlen(variable) + 1;
        char *name = PCR_TAKE(scratch, char, (int64_t)size);
        PCR_TRY(pcr_arena_check(scratch));
        pcr_format(name, size, "%s%s", pca->minimum[v] < pca->maximum[v] ? prefix : "", variable);
        PCR_TRY(pcr_dataset_require(dataset, name, &columns[v]));
    }
    return PCREM_OK;
}

static pcrem_status reserve(pcrem_ensemble *ensemble, int64_t n_targets) {
    if (n_targets > PCR_MAX_TARGETS)
        return PCR_FAIL(PCREM_ERR_DATA, "%" PRId64 " targets are over the limit of %d", n_targets,
                        PCR_MAX_TARGETS);
    pcr_arena *arena = &ensemble->object.arena;
    ensemble->names.items = PCR_TAKE(arena, const char *, n_targets);
    ensemble->targets = PCR_TAKE(arena, pcr_target, n_targets);
    return pcr_arena_check(arena);
}

static pcrem_status add(pcrem_ensemble *ensemble, const char *name, pcr_target_kind kind) {
    if (pcr_names_find_exact(ensemble->names, name) >= 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "'%s' is a target already", name);
    const int64_t t = ensemble->names.count++;
    ensemble->names.items[t] = pcr_arena_string(&ensemble->object.arena, name);
    ensemble->targets[t] = (pcr_target){.kind = kind, .minimum = INFINITY, .maximum = -INFINITY};
    return pcr_arena_check(&ensemble->object.arena);
}

static pcrem_status add_columns(pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                int64_t count, const int64_t *columns, pcr_target_kind kind) {
    for (int64_t i = 0; i < count; i++)
        PCR_TRY(add(ensemble, pcr_dataset_names(dataset).items[columns[i]], kind));
    return PCREM_OK;
}

static pcrem_status add_pc_terms(pcrem_ensemble *ensemble, bool sources, bool matrix) {
    const int64_t n_pcs = ensemble->pca->n_pcs;
    char name[64];
    for (int64_t i = 1; sources && i <= n_pcs; i++) {
        pcr_format(name, sizeof name, "S_PC%" PRId64, i);
        PCR_TRY(add(ensemble, name, PCR_TARGET_SOURCE));
    }
    for (int64_t i = 1; matrix && i <= n_pcs; i++)
        for (int64_t j = i; j <= n_pcs; j++) {
            pcr_format(name, sizeof name, "D_PC%" PRId64 "_PC%" PRId64, i, j);
            PCR_TRY(add(ensemble, name, PCR_TARGET_DIFFUSION));
        }
    return PCREM_OK;
}

pcrem_status pcr_targets_choose(pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                const pcrem_options *options, pcr_arena *scratch) {
    const pcrem_pca *pca = ensemble->pca;
    const pcr_names columns = pcr_dataset_names(dataset);
    int64_t n_retrieved, *retrieved, n_extra, *extra;
    PCR_TRY(pcr_names_resolve(scratch, pcr_option_text(options, PCR_OPTION_RETRIEVE), columns,
                              "option retrieve", PCREM_ERR_DATA, &n_retrieved, &retrieved));
    PCR_TRY(pcr_names_resolve(scratch, pcr_option_text(options, PCR_OPTION_EXTRA), columns,
                              "option extra", PCREM_ERR_DATA, &n_extra, &extra));

    int64_t *partners = PCR_TAKE(scratch, int64_t, pca->variables.count);
    PCR_TRY(pcr_arena_check(scratch));
    const bool sources = pcr_partner_columns(pca, dataset, "S_", scratch, partners) == PCREM_OK;
    const bool one_diffusivity = pcr_dataset_find(dataset, "D") >= 0;
    const bool matrix =
        !one_diffusivity && pcr_partner_columns(pca, dataset, "D_", scratch, partners) == PCREM_OK;
    PCR_TRY(pcr_arena_check(scratch));

    const int64_t n_diffusion = matrix ? pca->n_pcs * (pca->n_pcs + 1) / 2 : 1;
    PCR_TRY(
        reserve(ensemble, pca->variables.count + n_retrieved + pca->n_pcs + n_diffusion + n_extra));
    for (int64_t v = 0; v < pca->variables.count; v++)
        PCR_TRY(add(ensemble, pca->variables.items[v], PCR_TARGET_STATE));
    PCR_TRY(add_columns(ensemble, dataset, n_retrieved, retrieved, PCR_TARGET_RETRIEVED));
    PCR_TRY(add_pc_terms(ensemble, sources, matrix));
    if (one_diffusivity)
        PCR_TRY(add(ensemble, "D", PCR_TARGET_DIFFUSION));
    return add_columns(ensemble, dataset, n_extra, extra, PCR_TARGET_EXTRA);
}

static pcr_target_kind kind_of(const pcrem_pca *pca, const pcrem_dataset *dataset,
                               const char *name) {
    int64_t row, column;
    if (pcr_names_find(pca->variables, name) >= 0)
        return PCR_TARGET_STATE;
    if (pcr_is_pc_source(name, pca->n_pcs, &row))
        return PCR_TARGET_SOURCE;
    if (strcmp(name, "D") == 0 || pcr_is_pc_diffusion(name, pca->n_pcs, &row, &column))
        return PCR_TARGET_DIFFUSION;
    column = pcr_dataset_find(dataset, name);
    return column >= 0 && pcr_dataset_role(dataset, column) == PCR_ROLE_STATE ? PCR_TARGET_RETRIEVED
                                                                              : PCR_TARGET_EXTRA;
}

pcrem_status pcr_targets_adopt(pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                               pcr_names names) {
    PCR_TRY(reserve(ensemble, names.count));
    for (int64_t t = 0; t < names.count; t++)
        PCR_TRY(add(ensemble, names.items[t], kind_of(ensemble->pca, dataset, names.items[t])));
    return PCREM_OK;
}
