/* The pcrem tool. Its functions report their own failures and return an exit status. */
#ifndef CLI_TOOL_H
#define CLI_TOOL_H

#include <pcrem/pcrem.h>

#include <stdbool.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_WRONG_CALL = 2 };
enum { MOST_PATHS = 2 };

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
    const char *paths[MOST_PATHS], *out;
    bool quiet, wants_help;
    pcrem_options *options;
    pcrem_dataset *dataset;
    pcrem_model *model;
} invocation;

struct command {
    const char *name, *usage, *summary;
    int n_paths;
    bool needs_out, takes_reduce_flags;
    int (*run)(invocation *call);
};

/* A flag that sets the library's option of the same name. */
typedef struct {
    const char *key, *placeholder;
    bool is_list; /* may be repeated */
    bool for_reduce;
} option_flag;

/* Both lists end in an entry of zeros. */
extern const command commands[];
extern const option_flag option_flags[];

int run_convert(invocation *call);
int run_info(invocation *call);
int run_predict(invocation *call);
int run_reduce(invocation *call);

/* Read the arguments that follow the command's name, a list that ends in null. */
int read_arguments(invocation *call, char **arguments);

void print_overview(void);
int print_help(const command *chosen);

/* Print a message on stderr, and return the status. */
int fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The exit status for a library call, whose message is printed if it failed. */
int check(pcrem_status status);

/* Find out before the work is done whether --out can be written. */
int check_out_directory(const invocation *call);
int check_out_file(const invocation *call);

/* Show the progress of long calls, and from now on let Ctrl-C cancel them in place of killing the
 * process, which could be in the middle of a file. */
void progress_begin(invocation *call);

/* Clear the progress line, if there is one. */
void progress_end(void);

/* Fails if Ctrl-C has been pressed. */
int check_not_interrupted(void);

#endif
