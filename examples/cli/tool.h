/* The pcrem tool. Its functions report their own failures and return an exit status. */
#ifndef CLI_TOOL_H
#define CLI_TOOL_H

#include <pcrem/pcrem.h>

#include <stddef.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_WRONG_CALL = 2 };
enum { MOST_FLAGS = 48, MOST_OWN_FLAGS = 4 };

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const int tried_ = (call);                                                                 \
        if (tried_ != STATUS_OK)                                                                   \
            return tried_;                                                                         \
    } while (0)

typedef struct command command;

/* One run of the tool: what was asked, and the handles that main() drops at the end. */
typedef struct {
    const command *command;
    const char **arguments;
    int n_arguments;
    const char *out, *mechanism_path, *thermo_path, *transport_path, *checkpoint;
    const char *files[MOST_FLAGS]; /* the value of each flag that names a file, or null */
    char *own[MOST_OWN_FLAGS];     /* the value of each of the command's own flags, or null */
    bool quiet, wants_help;
    pcrem_options *options;
    pcrem_dataset *dataset;
    int64_t n_loaded_columns, n_notes_shown;
    pcrem_mechanism *mechanism;
    pcrem_model *model;
} invocation;

/* A flag that sets one of the library's options. A list of them ends in an entry of zeros. */
typedef struct {
    const char *name, *placeholder;
    bool is_list;       /* may be repeated */
    const char *option; /* null if it has the flag's name */
} option_flag;

/* A flag that the command reads itself. It may be repeated if its placeholder has a comma. A list
 * of them ends in an entry of zeros. */
typedef struct {
    const char *name, *placeholder, *help;
    bool is_input; /* names a file that must not be overwritten */
} own_flag;

struct command {
    const char *name, *usage, *summary;
    int n_arguments;
    bool needs_out, reads_data; /* DATA comes last, and may be several files */
    enum { NO_MECHANISM, TAKES_MECHANISM, NEEDS_MECHANISM, ARGUMENT_IS_MECHANISM } mechanism;
    const option_flag *flags;  /* besides those that the fields above bring; may be null */
    const own_flag *own_flags; /* may be null */
    const char *other_options; /* that --help lists for --set, separated by spaces; may be null */
    int (*run)(invocation *call);
};

extern const command reduce_command, predict_command, info_command, convert_command,
    mechanism_command, simulate_command, select_command, skeletal_command, hybrid_command,
    closure_command;

/* Ends in null. */
extern const command *const commands[];

/* A command's flags, in turn; null past the last. */
const option_flag *flag_at(const command *chosen, int index);

static inline const char *flag_option(const option_flag *flag) {
    return flag->option ? flag->option : flag->name;
}

static inline bool has_mechanism_flag(const command *chosen) {
    return chosen->mechanism == TAKES_MECHANISM || chosen->mechanism == NEEDS_MECHANISM;
}

/* Read the arguments that follow the command's name, a list that ends in null. */
int read_arguments(invocation *call, char **arguments);

/* Set call->dataset from DATA, and show the notes that loading left. */
int load_data(invocation *call);

/* Set call->mechanism, if one was named. */
int load_mechanism(invocation *call);

/* Both; with a mechanism, the dataset gains its sources and whatever --add names. */
int load_filled_data(invocation *call);

/* Show on stderr those of the dataset's notes that have not been shown. */
int show_notes(invocation *call);

void print_overview(void);
int print_help(const command *chosen);

/* Print a message on stderr, and return the status. */
int fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The exit status for a library call, whose message is printed if it failed. */
int check(pcrem_status status);

/* Find out before the work is done whether --out can be written. */
int check_out_directory(const invocation *call);
int check_out_file(const invocation *call);

/* The same for any file. It must not be one of the inputs. */
int check_writable(const invocation *call, const char *path);
int check_not_an_input(const invocation *call, const char *path);

/* Show the progress of long calls, and from now on let Ctrl-C cancel them in place of killing the
 * process, which could be in the middle of a file. */
void progress_begin(invocation *call);

/* Clear the progress line, if there is one. */
void progress_end(void);

/* Fails if Ctrl-C has been pressed. */
int check_not_interrupted(void);

#endif
