// The one table of settings, which gives a definition its defaults and its checks, and the command line its options.
#ifndef SKUA_SERVER_SETTINGS_H
#define SKUA_SERVER_SETTINGS_H

#include "server.h"

typedef enum setting_kind {
    SETTING_WHOLE,   // an int
    SETTING_SECONDS, // a float
    SETTING_FLAG,    // a bool, which takes no value
    SETTING_TEXT,
    SETTING_LIST // SKUA_MAX_LISTED texts
} setting_kind;

typedef struct setting {
    const char *name, *placeholder;
    setting_kind kind;
    void *value;
    const char *help;
    double usual, low, high; // of a number. A default below the range is worked out when the server starts.
} setting;

enum { MOST_SETTINGS = 40 + SKUA_MAX_LISTED, USUAL_CONNECTIONS = 1024 };

// Lists the definition's settings and then the program's own options, and returns how many there are.
int list_settings(skua_server_def *def, setting out[MOST_SETTINGS]);

// Refuses a number that the setting does not take. `words` are how it was written.
bool check_number(const setting *setting, double number, const char *words, skua_error *error);

void fill_in_defaults(skua_server_def *def);

// Refuses with SKUA_BAD_ARGUMENT.
bool check_settings(skua_server_def *def, skua_error *error);

// `rights` are those of access().
bool check_folder(const char *option, const char *path, int rights, skua_error *error);

#endif
