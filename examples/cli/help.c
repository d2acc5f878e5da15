/* --help. What it says of options comes from the library's own table of them. */
#include "print_table.h"
#include "tool.h"

#include <stdio.h>
#include <string.h>

enum { INDENT = 30, WIDTH = 100 };

void print_overview(void) {
    puts("Principal components and small networks that make combustion chemistry cheap for CFD.\n");
    for (const command *const *entry = commands; *entry; entry++)
        printf("  pcrem %s %s\n      %s\n", (*entry)->name, (*entry)->usage, (*entry)->summary);
    puts("  pcrem --version\n\n"
         "DATA is an OpenFOAM case, or one or more tables or .npz files.\n"
         "pcrem COMMAND --help lists its flags.\n"
         "The exit status is 0, 1 for a failure, or 2 for a wrong call.");
}

/* Print a term and its explanation, wrapped at spaces or at the bars between choices. */
static void print_entry(const char *term, const char *text) {
    int column = printf("  %-*s ", INDENT - 3, term);
    while (*text) {
        int length = (int)strcspn(text, " |");
        length += text[length] != '\0';
        if (column + length > WIDTH) {
            printf("\n%*s", INDENT, "");
            column = INDENT;
        }
        column += printf("%.*s", length, text);
        text += length;
    }
    putchar('\n');
}

static void print_option(const pcrem_table *options, int64_t row, const char *term) {
    const char *key = text_at(options, row, "key"), *range = text_at(options, row, "range");
    const char *fallback = strcmp(key, "threads") == 0 ? "0" : text_at(options, row, "default");
    char text[1024];
    snprintf(text, sizeof text, "%s%s%s%s%s%s%s", text_at(options, row, "help"),
             *range ? " Takes " : "", range, *range ? "." : "", *fallback ? " Default: " : "",
             fallback, *fallback ? "." : "");
    print_entry(term, text);
}

static int64_t find_option(const pcrem_table *options, const char *key, size_t length) {
    int64_t row = pcrem_table_row_count(options) - 1;
    while (row > 0 && (strlen(text_at(options, row, "key")) != length ||
                       strncmp(text_at(options, row, "key"), key, length) != 0))
        row--;
    return row;
}

static void print_flags(const command *chosen, const pcrem_table *options) {
    if (has_mechanism_flag(chosen))
        print_entry("--mechanism FILE", "A mechanism, in Chemkin's format or Cantera's YAML.");
    char term[WIDTH];
    for (const own_flag *own = chosen->own_flags; own && own->name; own++) {
        snprintf(term, sizeof term, "--%s %s", own->name, own->placeholder);
        print_entry(term, own->help);
    }
    const option_flag *flag;
    for (int i = 0; (flag = flag_at(chosen, i)); i++) {
        snprintf(term, sizeof term, "--%s %s", flag->name, flag->placeholder);
        const char *key = flag_option(flag);
        print_option(options, find_option(options, key, strlen(key)), term);
    }
}

static void print_others(const char *keys, const pcrem_table *options) {
    puts("\nFurther options, for --set:");
    for (; *keys; keys += strspn(keys, " ")) {
        const size_t length = strcspn(keys, " ");
        const int64_t row = find_option(options, keys, length);
        print_option(options, row, text_at(options, row, "key"));
        keys += length;
    }
}

int print_help(const command *chosen) {
    pcrem_table *options;
    TRY(check(pcrem_options_describe(&options)));
    printf("usage: pcrem %s %s [flags]\n\n%s\n\nFlags:\n", chosen->name, chosen->usage,
           chosen->summary);
    print_flags(chosen, options);
    print_entry("--set key=value", "Set any option of the library.");
    print_entry("--quiet", "Show no progress.");
    if (chosen->other_options)
        print_others(chosen->other_options, options);
    pcrem_table_destroy(&options);
    return STATUS_OK;
}
