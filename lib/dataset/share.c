#include "dataset/share.h"

#include "core/numbers.h"
#include "core/random.h"
#include "dataset/handle.h"

/* The names one after another, each ending in a zero. */
static void list_names(void *object, pcr_parcel *parcel) {
    const pcr_names *names = object;
    for (int64_t k = 0; k < names->count; k++)
        pcr_parcel_bytes(parcel, (char *)names->items[k], (int64_t)strlen(names->items[k]) + 1);
}

/* The names of the first rank that has rows; they point into the list. */
static pcrem_status fetch_names(const pcr_share *share, const pcrem_dataset *dataset,
                                pcrem_buffer *list, pcr_arena *arena, pcr_names *names) {
    if (share->first == 0 && dataset->n_rows > 0)
        PCR_TRY(pcr_pack(list_names, &dataset->names, list));
    PCR_TRY(pcr_team_gather(share->team, list));
    *names = (pcr_names){0, PCR_TAKE(arena, const char *, PCR_MAX_COLUMNS)};
    PCR_TRY(pcr_arena_check(arena));
    for (const char *name = list->data; name < list->data + list->size; name += strlen(name) + 1)
        names->items[names->count++] = name;
    return PCREM_OK;
}

static pcrem_status adopt_names(pcr_share *share, const pcrem_dataset *dataset, pcr_names names) {
    double *no_values;
    if (dataset->n_rows == 0)
        return pcr_dataset_allocate(names, 0, &no_values, &share->rows);
    for (int64_t k = 0; k < dataset->names.count; k++)
        if (pcr_names_find_exact(names, dataset->names.items[k]) < 0)
            return PCR_FAIL(PCREM_ERR_DATA, "%s has a column '%s', which an earlier rank lacks",
                            dataset->label, dataset->names.items[k]);
    return pcrem_dataset_select(dataset, names.count, names.items, &share->rows);
}

static pcrem_status align_columns(pcr_share *share, const pcrem_dataset *dataset) {
    if (share->total == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "no rank has any rows");
    pcrem_buffer *list = nullptr;
    PCR_TRY(pcr_buffer_create(&list));
    pcr_arena arena = {};
    pcr_names names;
    pcrem_status status = fetch_names(share, dataset, list, &arena, &names);
    if (status == PCREM_OK)
        status = adopt_names(share, dataset, names);
    pcr_arena_free(&arena);
    pcr_release(list);
    return status;
}

pcrem_status pcr_share_open(pcr_team *team, const pcrem_dataset *dataset, pcr_share *share) {
    *share = (pcr_share){.team = team};
    const uint64_t fingerprint = pcr_fingerprint(list_names, &dataset->names);
    int64_t differing;
    PCR_TRY(pcr_team_locate(team, dataset->n_rows, &share->first, &share->total));
    PCR_TRY(pcr_team_compare(team, 1, &fingerprint, &differing));
    if (differing >= 0)
        return align_columns(share, dataset);
    /* A view, so that snapshots which the caller appends later do not show. */
    return pcr_dataset_keep(dataset, nullptr, nullptr, &share->rows);
}

pcrem_status pcr_share_locate(pcr_share *share) {
    return pcr_team_locate(share->team, share->rows->n_rows, &share->first, &share->total);
}

/* Selection sampling: each row is taken with the chance (still wanted) / (still to come). So it
 * draws a ticket below the rows to come, and is taken if that is below the rows still wanted. */
typedef struct {
    const pcr_share *share;
    uint64_t key;
    int64_t n_wanted;
} sampler;

static int64_t ticket_of(const sampler *self, int64_t own_row) {
    const int64_t row = self->share->first + own_row;
    return (int64_t)(pcr_random_unit(self->key, (uint64_t)row) *
                     (double)(self->share->total - row));
}

static pcrem_status keep_drawn(void *context, int64_t first, int64_t count, bool *keep) {
    sampler self = *(sampler *)context;
    for (int64_t i = 0; i < count; i++) {
        keep[i] = ticket_of(&self, first + i) < self.n_wanted;
        self.n_wanted -= keep[i];
    }
    *(sampler *)context = self;
    return PCREM_OK;
}

/* Take off what the earlier ranks draw. Few tickets stand any chance, so only those travel. */
static pcrem_status follow_earlier_ranks(sampler *self, pcrem_buffer *tickets) {
    for (int64_t i = 0; i < self->share->rows->n_rows; i++) {
        const int64_t ticket = ticket_of(self, i);
        if (ticket < self->n_wanted)
            pcr_buffer_append(tickets, &ticket, sizeof ticket);
    }
    int64_t n_earlier, n_all;
    PCR_TRY(pcr_team_locate(self->share->team, tickets->size / (int64_t)sizeof(int64_t), &n_earlier,
                            &n_all));
    PCR_TRY(pcr_team_gather(self->share->team, tickets));
    for (int64_t i = 0; i < n_earlier; i++)
        self->n_wanted -= ((const int64_t *)tickets->data)[i] < self->n_wanted;
    return PCREM_OK;
}

pcrem_status pcr_share_sample(const pcr_share *share, int64_t n_rows, int64_t seed,
                              pcr_share *sample) {
    *sample = (pcr_share){.team = share->team};
    sampler self = {share, pcr_random_key(seed, PCR_STREAM_SAMPLE), n_rows};
    const bool takes_all = n_rows >= share->total;
    if (share->team && !takes_all) {
        pcrem_buffer *tickets = nullptr;
        PCR_TRY(pcr_buffer_create(&tickets));
        const pcrem_status status = follow_earlier_ranks(&self, tickets);
        pcr_release(tickets);
        PCR_TRY(status);
    }
    PCR_TRY(pcr_dataset_keep(share->rows, takes_all ? nullptr : keep_drawn, &self, &sample->rows));
    return pcr_share_locate(sample);
}

typedef struct {
    pcr_arena arena;
    pcrem_buffer *values; /* row by row, so that the ranks' follow one another */
    pcr_names names;
    int64_t *columns;
} gathering;

static pcrem_status append_rows(gathering *self, const pcrem_dataset *rows) {
    const int64_t width = self->names.count;
    double *block = PCR_TAKE(&self->arena, double, (width * PCR_CHUNK_ROWS));
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t first = 0; first < rows->n_rows; first += PCR_CHUNK_ROWS) {
        const int64_t count = pcr_min(PCR_CHUNK_ROWS, rows->n_rows - first);
        PCR_TRY(pcr_dataset_read(rows, width, self->columns, first, count, block, count));
        for (int64_t i = 0; i < count; i++)
            for (int64_t k = 0; k < width; k++)
                pcr_buffer_append(self->values, &block[k * count + i], sizeof *block);
    }
    return PCREM_OK;
}

static pcrem_status gather(gathering *self, const pcr_share *share, const bool *wanted,
                           pcrem_dataset **whole) {
    const pcr_names all = share->rows->names;
    self->names.items = PCR_TAKE(&self->arena, const char *, all.count);
    self->columns = PCR_TAKE(&self->arena, int64_t, all.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t k = 0; k < all.count; k++) {
        self->columns[self->names.count] = k;
        self->names.items[self->names.count] = all.items[k];
        self->names.count += wanted[k];
    }
    PCR_TRY(pcr_buffer_create(&self->values));
    PCR_TRY(append_rows(self, share->rows));
    PCR_TRY(pcr_team_gather(share->team, self->values));
    double *columns;
    PCR_TRY(pcr_dataset_allocate(self->names, share->total, &columns, whole));
    const double *next = (const double *)self->values->data;
    for (int64_t i = 0; i < share->total; i++)
        for (int64_t k = 0; k < self->names.count; k++)
            columns[k * share->total + i] = *next++;
    return PCREM_OK;
}

pcrem_status pcr_share_gather(const pcr_share *share, const bool *wanted, pcrem_dataset **whole) {
    if (!share->team) {
        *whole = pcr_retain(share->rows);
        return PCREM_OK;
    }
    gathering self = {};
    const pcrem_status status = gather(&self, share, wanted, whole);
    pcr_release(self.values);
    pcr_arena_free(&self.arena);
    return status;
}
