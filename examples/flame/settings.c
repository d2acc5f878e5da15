/* The command line: key=value, for the example's own keys and the library's options. */
#include "flame.h"

static struct {
    const char *key, *value;
} settings[N_SETTINGS] = {[FUEL] = {"fuel", "C2H5OH"},
                          [FUEL_T] = {"fuel_T", "400"},
                          [OXIDIZER] = {"oxidizer", "O2:1,N2:3.76"},
                          [OXIDIZER_T] = {"oxidizer_T", "300"},
                          [PRESSURE] = {"p", "101325"},
                          [TRAIN] = {"train", "35,80,190,450"},
                          [STRAIN] = {"strain", "130"},
                          [PCS] = {"pcs", "5,5,5,4,3,5,5,5,4,3,5,5,5,4,3,2"},
                          [SEED] = {"seed", "1"},
                          [RELAXATION] = {"relaxation", "0.06"},
                          [RIVAL] = {"rival", "12,16,20,24,28,32,40,48,64"},
                          [OUT] = {"out", ""}};

/* The library's options, unless the command line says otherwise. The tolerances are the rival's. */
static const char *const defaults[][2] = {
    {"conserved", "Z"}, {"scaling", "pareto"},         {"outputs", "16"}, {"steps", "6000"},
    {"rtol", "0.1"},    {"source_hidden", "32,32,32"}, {"atol", "1e-4"}};

pcrem_options *read_settings(int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: %s MECHANISM [key=value ...]\nKeys are the library's, and:\n",
                argv[0]);
        for (int k = 0; k < N_SETTINGS; k++)
            fprintf(stderr, "  %s=%s\n", settings[k].key, settings[k].value);
        exit(2);
    }
    pcrem_options *options;
    check(pcrem_options_create(&options));
    for (size_t k = 0; k < sizeof defaults / sizeof *defaults; k++)
        check(pcrem_options_set(options, defaults[k][0], defaults[k][1]));
    for (int i = 2; i < argc; i++) {
        char *value = argv[i];
        const char *key = strsep(&value, "=");
        int k = 0;
        while (k < N_SETTINGS && strcmp(key, settings[k].key) != 0)
            k++;
        if (k < N_SETTINGS)
            settings[k].value = value ? value : "";
        else
            check(pcrem_options_set(options, key, value ? value : ""));
    }
    return options;
}

double read_positive(const char *what, const char *text) {
    char *end;
    const double value = strtod(text, &end);
    if (*end || !(value > 0 && value < 1e9))
        stop("%s: '%s' is not a number between 0 and 1e9", what, text);
    return value;
}

const char *text_of(setting which) { return settings[which].value; }

double number_of(setting which) { return read_positive(settings[which].key, text_of(which)); }

list list_of(setting which) {
    list numbers = {.least = INFINITY};
    for (const char *rest = text_of(which); *rest; rest += *rest == ',') {
        char item[64];
        const size_t length = strcspn(rest, ",");
        snprintf(item, sizeof item, "%.*s", (int)length, rest);
        rest += length;
        if (numbers.count == MOST_ITEMS)
            stop("%s: there are over %d values", settings[which].key, MOST_ITEMS);
        const double value = read_positive(settings[which].key, item);
        numbers.items[numbers.count++] = value;
        numbers.least = fmin(numbers.least, value);
        numbers.greatest = fmax(numbers.greatest, value);
    }
    if (numbers.count == 0 && which != RIVAL)
        stop("%s: there is no value", settings[which].key);
    return numbers;
}
