/* Edits to a true checkpoint, whose hash is then mended so that they reach the code behind it. Each
 * four bytes of input are a place (three) and its new value; an odd length also cuts the file. */
#include "core/parcel.h"
#include "io/file.h"
#include "pcrem/pcrem.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { N_ROWS = 60 };

static char path[] = "/tmp/pcrem-fuzz-checkpoint-XXXXXX";
static pcrem_dataset *rows;
static pcrem_options *options;
static pcrem_pca *basis;
static pcrem_buffer *sound;

static void insist(bool holds) {
    if (holds)
        return;
    fprintf(stderr, "%s\n", pcrem_last_error());
    abort();
}

static int stop_half_way(void *, const char *, double fraction) { return !sound && fraction > 0.6; }

static pcrem_status train(void) {
    pcrem_ensemble *ensemble = nullptr;
    const pcrem_status status = pcrem_ensemble_train(rows, basis, options, &ensemble);
    pcrem_ensemble_destroy(&ensemble);
    return status;
}

static void remove_file(void) { unlink(path); }

static void set_up(void) {
    static double values[N_ROWS];
    static const char *const settings[][2] = {
        {"variables", "T"}, {"steps", "4"}, {"batch", "8"}, {"hidden", "2"}, {"checkpoint", path}};
    for (int i = 0; i < N_ROWS; i++)
        values[i] = 300 + i * i;
    insist(close(mkstemp(path)) == 0 && atexit(remove_file) == 0);
    insist(pcrem_dataset_create(&rows) == PCREM_OK && pcrem_options_create(&options) == PCREM_OK);
    insist(pcrem_dataset_borrow(rows, "T", N_ROWS, PCREM_FLOAT64, values, 1, nullptr, nullptr) ==
           PCREM_OK);
    insist(pcrem_dataset_borrow(rows, "S_T", N_ROWS, PCREM_FLOAT64, values, 1, nullptr, nullptr) ==
           PCREM_OK);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        insist(pcrem_options_set(options, settings[i][0], settings[i][1]) == PCREM_OK);
    insist(pcrem_pca_fit(rows, options, &basis) == PCREM_OK);
    insist(pcrem_options_set_progress(options, stop_half_way, nullptr) == PCREM_OK);
    insist(train() == PCREM_ERR_CANCELLED && pcr_file_load(path, 1 << 24, &sound) == PCREM_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!sound)
        set_up();
    size_t length = (size_t)sound->size - sizeof(uint64_t);
    char *bytes = malloc(length);
    FILE *file = fopen(path, "wb");
    insist(bytes && file);
    memcpy(bytes, sound->data, length);
    size_t place = 0;
    for (size_t at = 0; at + 4 <= size; at += 4) {
        place = (size_t)(data[at] | data[at + 1] << 8 | data[at + 2] << 16) % length;
        bytes[place] = (char)data[at + 3];
    }
    length = size % 2 ? place : length;
    const uint64_t hash = pcr_hash(0, bytes, (int64_t)length);
    insist(fwrite(bytes, 1, length, file) == length && fwrite(&hash, sizeof hash, 1, file) == 1);
    insist(fclose(file) == 0);
    free(bytes);
    const pcrem_status status = train();
    insist(size > 0 || status == PCREM_OK);
    return 0;
}
