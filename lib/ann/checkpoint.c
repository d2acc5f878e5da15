#include "ann/checkpoint.h"

#include "core/job.h"
#include "core/numbers.h"
#include "io/file.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

/* A reduction trains once, then for up to 100 stability runs and 256 candidates. */
enum { MOST_ENTRIES = 512 };
constexpr int64_t largest_file = INT64_C(1) << 32;

/* A file is this, the contents of a `record`, and a hash of both. */
static const char signature[] = "pcrem checkpoint\n";

typedef struct {
    int64_t is_result;
    uint64_t fingerprint;
    pcrem_buffer *bytes;
} entry;

typedef struct {
    uint64_t version, call, options[PCR_N_OPTIONS];
} origin;

typedef struct {
    origin origin;
    int64_t n_entries;
    entry entries[MOST_ENTRIES];
    pcrem_status status; /* of taking memory for the entries */
} record;

struct pcr_checkpoint {
    pcr_object object;
    const char *path;
    bool leads, changed;
    double interval, written_at;
    int64_t n_users, current;
    record record;
};

static void finalize(void *self) {
    for (int i = 0; i < MOST_ENTRIES; i++)
        pcr_release(((pcr_checkpoint *)self)->record.entries[i].bytes);
}

static void record_contents(void *object, pcr_parcel *parcel) {
    record *self = object;
    char start[sizeof signature];
    memcpy(start, signature, sizeof start);
    PCR_PARCEL(parcel, start, sizeof start);
    PCR_PARCEL(parcel, &self->origin, 1);
    PCR_PARCEL(parcel, &self->n_entries, 1);
    self->n_entries = pcr_max(0, pcr_min(self->n_entries, MOST_ENTRIES));
    for (entry *one = self->entries; one < self->entries + self->n_entries; one++) {
        if (!one->bytes)
            self->status = pcr_buffer_create(&one->bytes);
        if (self->status != PCREM_OK)
            return;
        PCR_PARCEL(parcel, &one->is_result, 1);
        PCR_PARCEL(parcel, &one->fingerprint, 1);
        pcr_parcel_buffer(parcel, one->bytes);
        self->status = pcr_buffer_check(one->bytes);
        if (self->status != PCREM_OK)
            return;
    }
}

static pcrem_status refuse(const pcr_checkpoint *self, pcrem_status status, const char *why,
                           const char *detail) {
    return PCR_FAIL(status,
                    "the checkpoint %s %s%s; to start afresh, remove it or name another file",
                    self->path, why, detail);
}

/* Check the file's frame, and take the hash off its end. */
static pcrem_status unwrap(const pcr_checkpoint *self, pcrem_buffer *file) {
    uint64_t hash;
    if (memcmp(file->data, signature, (size_t)pcr_min(file->size, sizeof signature)) != 0)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "option checkpoint: %s is some other kind of file; name a new one",
                        self->path);
    if (file->size < (int64_t)(sizeof signature + 2 * sizeof hash))
        return refuse(self, PCREM_ERR_FORMAT, "is cut short", "");
    file->size -= (int64_t)sizeof hash;
    memcpy(&hash, file->data + file->size, sizeof hash);
    if (hash != pcr_hash(0, file->data, file->size))
        return refuse(self, PCREM_ERR_FORMAT, "is damaged or cut short", "");
    return PCREM_OK;
}

static pcrem_status parse(pcr_checkpoint *self, pcrem_buffer *file, const char *call) {
    const origin wanted = self->record.origin, *found = &self->record.origin;
    PCR_TRY(unwrap(self, file));
    if (memcmp(file->data + sizeof signature, &wanted.version, sizeof wanted.version) != 0)
        return refuse(self, PCREM_ERR_FORMAT, "is from another version of libpcrem", "");
    const bool is_whole = pcr_unpack(file, record_contents, &self->record);
    PCR_TRY(self->record.status);
    if (!is_whole)
        return refuse(self, PCREM_ERR_FORMAT, "is damaged", "");
    if (found->call != wanted.call)
        return refuse(self, PCREM_ERR_ARGUMENT, "is not that of a ", call);
    for (pcr_option option = 0; option < PCR_N_OPTIONS; option++)
        if (found->options[option] != wanted.options[option])
            return refuse(self, PCREM_ERR_ARGUMENT, "was made with another value of the option ",
                          pcr_option_key(option));
    return PCREM_OK;
}

/* No file, or an empty one, means a fresh start. */
static pcrem_status read_file(pcr_checkpoint *self, pcr_team *team, const char *call,
                              pcrem_buffer **file) {
    const bool reads = self->leads && (access(self->path, F_OK) == 0 || errno != ENOENT);
    PCR_TRY(reads ? pcr_file_load(self->path, largest_file, file) : pcr_buffer_create(file));
    PCR_TRY(pcr_team_gather(team, *file));
    return (*file)->size > 0 ? parse(self, *file, call) : PCREM_OK;
}

pcrem_status pcr_checkpoint_open(const pcrem_options *options, const char *call,
                                 pcr_checkpoint **checkpoint) {
    const char *path = pcr_option_text(options, PCR_OPTION_CHECKPOINT), *version = pcrem_version();
    pcr_checkpoint *self = *checkpoint = pcr_options_checkpoint(options);
    if (self)
        self->n_users++;
    if (self || !*path)
        return PCREM_OK;
    self = *checkpoint = pcr_object_new(sizeof *self, finalize);
    if (!self)
        return PCR_FAIL_MEMORY();
    self->n_users = 1;
    self->path = pcr_arena_string(&self->object.arena, path);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    self->leads = pcr_team_leads(pcr_options_team(options));
    self->interval = pcr_option_number(options, PCR_OPTION_CHECKPOINT_INTERVAL);
    self->written_at = -INFINITY; /* so that a file that cannot be written is found out early */
    origin *own = &self->record.origin;
    own->version = pcr_hash(PCR_N_OPTIONS, version, (int64_t)strlen(version));
    own->call = pcr_hash(0, call, (int64_t)strlen(call));
    pcr_options_fingerprint(options, own->options);
    pcrem_buffer *file = nullptr;
    const pcrem_status status = read_file(self, pcr_options_team(options), call, &file);
    pcr_release(file);
    return status;
}

static pcrem_status write_file(pcr_checkpoint *self) {
    self->changed = false;
    pcrem_buffer *file = nullptr;
    PCR_TRY(pcr_buffer_create(&file));
    pcrem_status status = pcr_pack(record_contents, &self->record, file);
    const uint64_t hash = pcr_hash(0, file->data, file->size);
    pcr_buffer_append(file, &hash, sizeof hash);
    if (file->size > largest_file)
        status =
            PCR_FAIL(PCREM_ERR_UNSUPPORTED, "the checkpoint %s would be over 4 GiB", self->path);
    if (status == PCREM_OK)
        status = pcr_files_save(1, &self->path, &(const pcrem_buffer *){file});
    pcr_release(file);
    self->written_at = pcr_seconds_now();
    return status;
}

pcrem_status pcr_checkpoint_close(pcr_checkpoint *checkpoint, pcrem_status status) {
    if (!checkpoint || --checkpoint->n_users > 0)
        return status;
    const pcrem_status written = checkpoint->changed ? write_file(checkpoint) : PCREM_OK;
    pcr_release(checkpoint);
    return written != PCREM_OK ? written : status;
}

static const entry *current_entry(const pcr_checkpoint *self) {
    return self && self->current < self->record.n_entries ? &self->record.entries[self->current]
                                                          : nullptr;
}

pcrem_status pcr_checkpoint_recall(const pcr_checkpoint *checkpoint, uint64_t fingerprint,
                                   pcr_contents_fn contents, void *state) {
    const entry *found = current_entry(checkpoint);
    if (found && found->fingerprint != fingerprint)
        return refuse(checkpoint, PCREM_ERR_DATA, "was made from other data, ",
                      "or with another basis, sharing among ranks or kind of processor");
    if (found && !pcr_unpack(found->bytes, contents, state))
        return refuse(checkpoint, PCREM_ERR_FORMAT, "is damaged", "");
    return PCREM_OK;
}

/* It keeps the bytes. */
static pcrem_status replace_entry(pcr_checkpoint *self, entry fresh) {
    entry *old = &self->record.entries[self->current];
    pcr_release(old->bytes);
    *old = fresh;
    self->record.n_entries = pcr_max(self->record.n_entries, self->current + 1);
    self->changed = true;
    return pcr_seconds_now() - self->written_at >= self->interval ? write_file(self) : PCREM_OK;
}

pcrem_status pcr_checkpoint_note(pcr_checkpoint *checkpoint, uint64_t fingerprint,
                                 pcr_contents_fn contents, const void *state) {
    if (!checkpoint || !checkpoint->leads)
        return PCREM_OK;
    pcrem_buffer *bytes = nullptr;
    PCR_TRY(pcr_buffer_create(&bytes));
    pcrem_status status = pcr_pack(contents, state, bytes);
    if (status == PCREM_OK)
        status = replace_entry(checkpoint, (entry){false, fingerprint, pcr_retain(bytes)});
    pcr_release(bytes);
    return status;
}

const pcrem_buffer *pcr_checkpoint_turn(pcr_checkpoint *checkpoint) {
    if (checkpoint)
        checkpoint->current++;
    const entry *found = current_entry(checkpoint);
    return found && found->is_result ? found->bytes : nullptr;
}

pcrem_status pcr_checkpoint_conclude(pcr_checkpoint *checkpoint, const pcrem_buffer *result) {
    if (!checkpoint || !checkpoint->leads)
        return PCREM_OK;
    return replace_entry(checkpoint, (entry){true, 0, pcr_retain(result)});
}
