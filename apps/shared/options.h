// The one option parser. A command lists its options, and gets parsing, checking and --help from the list.
#ifndef SKUA_SHARED_OPTIONS_H
#define SKUA_SHARED_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_REPEATS = 32 };

typedef struct word_list {
    const char *words[MOST_REPEATS];
    int count;
} word_list;

// A value goes to `word`, `list`, `integer` or `numbers`. Destinations keep their values unless the option is given.
typedef struct option {
    const char *name;        // "--steps"; or an operand's placeholder, such as "FILE"
    const char *placeholder; // names the value in the help; an option without one takes no value
    const char *help;
    char letter; // a short form, if any
    bool needed;
    bool *flag; // set if the option is given
    const char **word;
    word_list *list; // for an option that may be repeated
    int64_t *integer;
    double *numbers; // `count` of them, written with commas between
    int count;
    double low, high; // for an integer or numbers
    bool given;
} option;

typedef struct usage {
    const char *command; // NULL in a program that has no commands
    const char *description;
    option *options;
    size_t option_count;
} usage;

// Takes "--name value", "--name=value" and "-x value" in any order, and operands alone after "--". Returns false if
// the command should end with `status`, as it does after --help or a mistake.
bool parse_options(const usage *usage, int count, char **arguments, int *status);

// Says what is wrong and where to find help, and returns EXIT_USAGE.
__attribute__((format(printf, 2, 3))) int usage_error(const char *command, const char *format, ...);

#endif
