#include "core/team.h"

#include "core/numbers.h"

#include <inttypes.h>

/* Bytes travel as whole numbers small enough for a double, so adding zeros keeps them exactly. */
enum { MOST_RANKS = 1 << 20, MESSAGE_VALUES = 1 << 17, BYTES_PER_VALUE = 6 };

struct pcr_team {
    pcr_object object;
    int64_t rank, size;
    pcrem_allreduce_fn allreduce;
    void *user;
    int64_t depth;        /* of the calls under way */
    pcrem_status failure; /* one that all ranks know of */
    double *values;       /* taken beforehand, so that an exchange cannot run out of memory */
};

pcrem_status pcr_team_create(int64_t rank, int64_t size, pcrem_allreduce_fn allreduce, void *user,
                             pcr_team **team) {
    if (rank < 0 || rank >= size || size > MOST_RANKS)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "there is no rank %" PRId64 " of %" PRId64
                        ": they count from 0, and at most %d can take part",
                        rank, size, MOST_RANKS);
    pcr_team *made = pcr_object_new(sizeof *made, nullptr);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->rank = rank;
    made->size = size;
    made->allreduce = allreduce;
    made->user = user;
    made->values = PCR_TAKE(&made->object.arena, double, pcr_max(size, MESSAGE_VALUES));
    const pcrem_status status = pcr_arena_check(&made->object.arena);
    return PCR_DELIVER(status, made, team);
}

int64_t pcr_team_rank(const pcr_team *team) { return team ? team->rank : 0; }
int64_t pcr_team_size(const pcr_team *team) { return team ? team->size : 1; }

static pcrem_status reduce_values(pcr_team *team, pcrem_operation operation, int64_t count) {
    if (count > 0 && team->allreduce(team->user, operation, count, team->values) != 0)
        team->failure =
            PCR_FAIL(PCREM_ERR_IO, "rank %" PRId64 ": the all-reduce callback failed", team->rank);
    return team->failure;
}

static pcrem_status spread_failure(pcr_team *team, int64_t failed_rank, pcrem_status status) {
    char message[PCR_MESSAGE_SIZE] = {};
    if (team->rank == failed_rank)
        memcpy(message, pcrem_last_error(), strlen(pcrem_last_error()));
    for (int i = 0; i < PCR_MESSAGE_SIZE; i++)
        team->values[i] = (unsigned char)message[i];
    team->values[PCR_MESSAGE_SIZE] = team->rank == failed_rank ? status : 0;
    PCR_TRY(reduce_values(team, PCREM_OPERATION_MAXIMUM, PCR_MESSAGE_SIZE + 1));
    for (int i = 0; i < PCR_MESSAGE_SIZE - 1; i++)
        message[i] = (char)(unsigned char)team->values[i];
    return team->failure = PCR_FAIL((pcrem_status)team->values[PCR_MESSAGE_SIZE],
                                    "rank %" PRId64 ": %s", failed_rank, message);
}

/* All ranks say how they fare and what they are about to exchange: its kind and its size. */
static pcrem_status call_roll(pcr_team *team, pcrem_status status, const char *kind, int64_t size) {
    if (team->failure != PCREM_OK)
        return status != PCREM_OK ? status : team->failure;
    const double plan = (double)(pcr_hash((uint64_t)size, kind, (int64_t)strlen(kind)) >> 12);
    double *answers = team->values;
    answers[0] = (double)(status != PCREM_OK ? team->rank : team->size);
    answers[1] = plan;
    answers[2] = -plan;
    PCR_TRY(reduce_values(team, PCREM_OPERATION_MINIMUM, 3));
    if (answers[0] < (double)team->size)
        return spread_failure(team, (int64_t)answers[0], status);
    if (answers[1] != -answers[2])
        team->failure = PCR_FAIL(PCREM_ERR_ARGUMENT,
                                 "the ranks are out of step: all must make the same collective "
                                 "calls, with the same arguments but for their rows");
    return team->failure;
}

void pcr_team_enter(pcr_team *team) {
    if (team && team->depth++ == 0)
        team->failure = PCREM_OK;
}

pcrem_status pcr_team_leave(pcr_team *team, pcrem_status status) {
    return team && --team->depth == 0 ? call_roll(team, status, "leave", 0) : status;
}

void pcr_combine(const char *fields, int64_t n_records, void *records, const void *further) {
    double *to = records;
    const double *from = further;
    for (int64_t record = 0; record < n_records; record++)
        for (const char *field = fields; *field; field++, to++, from++)
            *to = *field == '+'   ? *to + *from
                  : *field == '<' ? pcr_lesser(*to, *from)
                                  : pcr_greater(*to, *from);
}

/* Reduce those fields of some records whose symbols are among `chosen`. */
static pcrem_status reduce_fields(pcr_team *team, pcrem_operation operation, const char *chosen,
                                  const char *fields, int64_t n_records, double *records) {
    const int64_t width = (int64_t)strlen(fields);
    int64_t count = 0;
    for (int64_t k = 0; k < width; k++)
        for (int64_t r = 0; strchr(chosen, fields[k]) && r < n_records; r++)
            team->values[count++] = records[r * width + k] + 0.0; /* -0 + 0 is 0 */
    PCR_TRY(reduce_values(team, operation, count));
    count = 0;
    for (int64_t k = 0; k < width; k++)
        for (int64_t r = 0; strchr(chosen, fields[k]) && r < n_records; r++)
            records[r * width + k] = team->values[count++];
    return PCREM_OK;
}

pcrem_status pcr_team_combine(pcr_team *team, const char *fields, int64_t n_records,
                              void *records) {
    if (!team)
        return PCREM_OK;
    PCR_TRY(call_roll(team, PCREM_OK, fields, n_records));
    const int64_t width = (int64_t)strlen(fields), at_once = MESSAGE_VALUES / width;
    for (int64_t first = 0; first < n_records; first += at_once) {
        const int64_t count = pcr_min(at_once, n_records - first);
        double *some = (double *)records + first * width;
        PCR_TRY(reduce_fields(team, PCREM_OPERATION_SUM, "+", fields, count, some));
        PCR_TRY(reduce_fields(team, PCREM_OPERATION_MINIMUM, "<", fields, count, some));
        /* Ranks may add in different orders, so they settle on the greatest of their sums. */
        PCR_TRY(reduce_fields(team, PCREM_OPERATION_MAXIMUM, "+>", fields, count, some));
    }
    return PCREM_OK;
}

pcrem_status pcr_team_locate(pcr_team *team, int64_t count, int64_t *first, int64_t *total) {
    *first = 0;
    *total = count;
    if (!team)
        return PCREM_OK;
    PCR_TRY(call_roll(team, PCREM_OK, "locate", team->size));
    memset(team->values, 0, (size_t)team->size * sizeof *team->values);
    team->values[team->rank] = (double)count;
    PCR_TRY(reduce_values(team, PCREM_OPERATION_SUM, team->size));
    for (int64_t rank = 0; rank < team->size; rank++) {
        *first += rank < team->rank ? (int64_t)team->values[rank] : 0;
        *total += rank != team->rank ? (int64_t)team->values[rank] : 0;
    }
    return PCREM_OK;
}

/* One message's worth of bytes, each of which is zero on all ranks but one. */
static pcrem_status overlay(pcr_team *team, unsigned char *bytes, int64_t size) {
    const int64_t count = pcr_divide_up(size, BYTES_PER_VALUE);
    for (int64_t i = 0, at = 0; i < count; i++) {
        int64_t word = 0;
        for (int shift = 0; shift < 8 * BYTES_PER_VALUE && at < size; shift += 8)
            word |= (int64_t)bytes[at++] << shift;
        team->values[i] = (double)word;
    }
    PCR_TRY(reduce_values(team, PCREM_OPERATION_SUM, count));
    for (int64_t i = 0, at = 0; i < count; i++) {
        const int64_t word = (int64_t)team->values[i];
        for (int shift = 0; shift < 8 * BYTES_PER_VALUE && at < size; shift += 8)
            bytes[at++] = (unsigned char)(word >> shift);
    }
    return PCREM_OK;
}

pcrem_status pcr_team_gather(pcr_team *team, pcrem_buffer *bytes) {
    PCR_TRY(pcr_buffer_check(bytes));
    if (!team)
        return PCREM_OK;
    const int64_t n_own = bytes->size, at_once = (int64_t)MESSAGE_VALUES * BYTES_PER_VALUE;
    int64_t first, total;
    PCR_TRY(pcr_team_locate(team, n_own, &first, &total));
    if (!pcr_buffer_reserve(bytes, total))
        return PCR_FAIL_MEMORY();
    PCR_TRY(call_roll(team, PCREM_OK, "gather", total));
    memmove(bytes->data + first, bytes->data, (size_t)n_own);
    memset(bytes->data, 0, (size_t)first);
    memset(bytes->data + first + n_own, 0, (size_t)(total - first - n_own) + 1);
    bytes->size = total;
    for (int64_t at = 0; at < total; at += at_once)
        PCR_TRY(overlay(team, (unsigned char *)bytes->data + at, pcr_min(at_once, total - at)));
    return PCREM_OK;
}

pcrem_status pcr_team_exchange(pcr_team *team, pcr_contents_fn own, pcr_contents_fn all,
                               void *object) {
    if (!team)
        return PCREM_OK;
    pcrem_buffer *packed = nullptr;
    PCR_TRY(pcr_buffer_create(&packed));
    pcrem_status status = own ? pcr_pack(own, object, packed) : PCREM_OK;
    if (status == PCREM_OK)
        status = pcr_team_gather(team, packed);
    if (status == PCREM_OK && !pcr_unpack(packed, all, object))
        status = PCR_FAIL(PCREM_ERR_ARGUMENT, "the ranks hold objects of different shapes");
    pcr_release(packed);
    return status;
}

pcrem_status pcr_team_compare(pcr_team *team, int64_t count, const uint64_t *fingerprints,
                              int64_t *differing) {
    *differing = -1;
    if (!team)
        return PCREM_OK;
    PCR_TRY(call_roll(team, PCREM_OK, "compare", count));
    for (int64_t i = 0; i < count; i++) {
        team->values[i] = (double)(fingerprints[i] >> 12);
        team->values[count + i] = -team->values[i];
    }
    PCR_TRY(reduce_values(team, PCREM_OPERATION_MINIMUM, 2 * count));
    for (int64_t i = count - 1; i >= 0; i--)
        if (team->values[i] != -team->values[count + i])
            *differing = i;
    return PCREM_OK;
}

pcrem_status pcr_team_require_same(pcr_team *team, const char *what, pcr_contents_fn contents,
                                   const void *object) {
    const uint64_t fingerprint = team ? pcr_fingerprint(contents, object) : 0;
    int64_t differing;
    PCR_TRY(pcr_team_compare(team, 1, &fingerprint, &differing));
    if (differing >= 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the %s is not the same on all ranks", what);
    return PCREM_OK;
}
