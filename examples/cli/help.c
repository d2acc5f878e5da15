/* --help. What it says of options comes from the library's own table of them. */
#include "print_table.h"
#include "tool.h"

#include <stdio.h>
#include <string.h>

enum { INDENT = 30, WIDTH = 100 };

void print_overview(void) {
    puts("Principal components and small networks that make combustion chemistry cheap for CFD.\n");
    for (const command *entry = commands; entry->name; entry++)
        printf("  pcrem %s %s\n      %s\n", entry->name, entry->usage, entry->summary);
    puts("  pcrem --version\n\n"
         "DATA is a .npz or CSV file of named columns. pcrem COMMAND --help lists its flags.\n"
         "The exit status is 0, 1 for a failure, or 2 for a wrong call.");
}

/* Print a term and its explanation, wrapped at spaces or at the bars between choices. */
static void print_entry(const char *term, const char *text) {
    printf("  %-*s", INDENT - 2, term);
    for (int column = INDENT; *text;) {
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

/* Print the options that have flags of their own, or else those that do not. */
static void print_options(const command *chosen, const pcrem_table *options, bool flagged) {
    for (int64_t row = 0; row < pcrem_table_row_count(options); row++) {
        const char *key = text_at(options, row, "key");
        const option_flag *flag = option_flags;
        while (flag->key && strcmp(flag->key, key) != 0)
            flag++;
        if (flagged && flag->key && (!flag->for_reduce || chosen->takes_reduce_flags)) {
            char term[INDENT];
            snprintf(term, sizeof term, "--%s %s", key, flag->placeholder);
            print_option(options, row, term);
        } else if (!flagged && !flag->key) {
            print_option(options, row, key);
        }
    }
}

int print_help(const command *chosen) {
    pcrem_table *options;
    TRY(check(pcrem_options_describe(&options)));
    printf("usage: pcrem %s %s [flags]\n\n%s\n\nFlags:\n", chosen->name, chosen->usage,
           chosen->summary);
    print_options(chosen, options, true);
    print_entry("--set key=value", "Set any option of the library.");
    print_entry("--quiet", "Show no progress.");
    if (chosen->takes_reduce_flags) {
        puts("\nFurther options, for --set:");
        print_options(chosen, options, false);
    }
    pcrem_table_destroy(&options);
    return STATUS_OK;
}
