#include "options.h"

#include "program.h"
#include "streams.h"

#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 26, SHARED_START = 3 }; // an unknown option suggests one that starts with as many like letters

int usage_error(const char *command, const char *format, ...) {
    text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    complain("%s (see '%s%s%s --help')", message.bytes, program_name, command ? " " : "", command ? command : "");
    text_free(&message);
    return EXIT_USAGE;
}

static bool is_operand(const option *option) { return option->name[0] != '-'; }

static void add_form(text *out, const option *option) {
    text_add(out, option->name);
    if (option->placeholder) text_format(out, " %s", option->placeholder);
}

static int print_help(const usage *usage) {
    text out = {0};
    text_format(&out, "Usage: %s", program_name);
    if (usage->command) text_format(&out, " %s", usage->command);
    for (size_t i = 0; i < usage->option_count; i++) {
        if (!usage->options[i].needed) continue;
        text_add(&out, " ");
        add_form(&out, &usage->options[i]);
    }
    text_format(&out, " [OPTIONS]\n\n%s\n\n", usage->description);
    for (size_t i = 0; i < usage->option_count; i++) {
        const option *option = &usage->options[i];
        size_t start = out.size;
        text_add(&out, "  ");
        if (option->letter) text_format(&out, "-%c, ", option->letter);
        add_form(&out, option);
        text_format(&out, "%*s %s\n", HELP_COLUMN - (int)(out.size - start), "", option->help);
    }
    bool printed = print(&out);
    text_free(&out);
    return printed ? EXIT_DONE : EXIT_FAILED;
}

static bool read_number(const option *option, const char **at, char after, double *number) {
    char *end;
    *number = strtod(*at, &end);
    bool valid = end != *at && *end == after && *number >= option->low && *number <= option->high;
    *at = end + 1;
    return valid;
}

static int store(const usage *usage, option *option, const char *value) {
    const char *at = value;
    option->given = true;
    if ((option->word || option->list) && !value[0])
        return usage_error(usage->command, "%s must not be empty", option->name);
    if (option->word) *option->word = value;
    if (option->list) {
        if (option->list->count == MOST_REPEATS)
            return usage_error(usage->command, "%s can be given at most %d times", option->name, MOST_REPEATS);
        option->list->words[option->list->count++] = value;
    }
    if (option->integer) {
        double number;
        if (!read_number(option, &at, 0, &number) || number != (double)(int64_t)number)
            return usage_error(usage->command, "%s takes a whole number from %.0f to %.0f, not '%s'", option->name,
                               option->low, option->high, value);
        *option->integer = (int64_t)number;
    }
    for (int i = 0; i < option->count; i++)
        if (!read_number(option, &at, i + 1 < option->count ? ',' : 0, &option->numbers[i]))
            return usage_error(usage->command, "%s takes %s, with numbers from %g to %g, not '%s'", option->name,
                               option->placeholder, option->low, option->high, value);
    return EXIT_DONE;
}

static int take_operand(const usage *usage, const char *argument) {
    for (size_t i = 0; i < usage->option_count; i++)
        if (is_operand(&usage->options[i]) && (!usage->options[i].given || usage->options[i].list))
            return store(usage, &usage->options[i], argument);
    return usage_error(usage->command, "unexpected argument '%s'", argument);
}

static option *find_option(const usage *usage, const char *argument, size_t size) {
    for (size_t i = 0; i < usage->option_count; i++) {
        option *option = &usage->options[i];
        if (size == 2 && argument[1] == option->letter) return option;
        if (strlen(option->name) == size && strncmp(option->name, argument, size) == 0) return option;
    }
    return NULL;
}

static int refuse_option(const usage *usage, const char *argument) {
    const char *typed = argument + strspn(argument, "-");
    for (size_t i = 0; i < usage->option_count; i++)
        if (!is_operand(&usage->options[i]) && strncmp(usage->options[i].name + 2, typed, SHARED_START) == 0)
            return usage_error(usage->command, "unknown option '%s'; did you mean %s?", argument,
                               usage->options[i].name);
    return usage_error(usage->command, "unknown option '%s'", argument);
}

// Takes the option at *index, and moves past its value if that is the next argument.
static int take_option(const usage *usage, int count, char **arguments, int *index) {
    const char *argument = arguments[*index];
    size_t size = strcspn(argument, "=");
    option *option = find_option(usage, argument, size);
    if (!option) return refuse_option(usage, argument);
    if (option->flag) *option->flag = true;
    if (!option->placeholder)
        return argument[size] ? usage_error(usage->command, "%s takes no value", option->name) : EXIT_DONE;
    if (argument[size]) return store(usage, option, argument + size + 1);
    if (++*index == count || strncmp(arguments[*index], "--", 2) == 0)
        return usage_error(usage->command, "%s needs a value: %s", option->name, option->placeholder);
    return store(usage, option, arguments[*index]);
}

static int check_needed(const usage *usage) {
    for (size_t i = 0; i < usage->option_count; i++) {
        const option *option = &usage->options[i];
        if (option->needed && !option->given)
            return usage_error(usage->command, "%s is missing: %s", option->name, option->help);
    }
    return EXIT_DONE;
}

bool parse_options(const usage *usage, int count, char **arguments, int *status) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") != 0 && strcmp(arguments[i], "-h") != 0) continue;
        *status = print_help(usage);
        return false;
    }
    bool operands_only = false;
    *status = EXIT_DONE;
    for (int i = 0; i < count && *status == EXIT_DONE; i++) {
        if (operands_only || arguments[i][0] != '-' || arguments[i][1] == 0)
            *status = take_operand(usage, arguments[i]);
        else if (strcmp(arguments[i], "--") == 0)
            operands_only = true;
        else
            *status = take_option(usage, count, arguments, &i);
    }
    if (*status == EXIT_DONE) *status = check_needed(usage);
    return *status == EXIT_DONE;
}
