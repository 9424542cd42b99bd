/* Opens a scenario, and answers one request for each line of input. The rules can ask this program
 * for Letters(name), the length of a name in bytes.
 *
 *     cc session.c -I ../include -L LIBRARY_FOLDER -l fatima_ffi -o session
 *     ./session '{"paths": ["tavern.json"], "seed": 7}'
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fatima.h"

static void letters(void *calls, const char *who, const char *const *arguments, uint32_t arity) {
    (void)who, (void)arity;
    char length[32];
    snprintf(length, sizeof length, "%zu", strlen(arguments[0]));
    fatima_answer(length);
    ++*(unsigned long *)calls;
}

static void report(void *calls) {
    fprintf(stderr, "Letters was asked %lu time(s)\n", *(unsigned long *)calls);
    free(calls);
}

static int fail(void) {
    fprintf(stderr, "%s\n", fatima_error());
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 2 || fatima_abi_version() != FATIMA_ABI_VERSION) {
        fputs("usage: session OPTIONS, with the library that the header belongs to\n", stderr);
        return 2;
    }
    FatimaMetaBelief own = {"Letters", 1, letters, report, calloc(1, sizeof(unsigned long))};
    FatimaSession session;
    if (!own.user_data || fatima_open(argv[1], &own, 1, &session) != FATIMA_STATUS_OK) return fail();

    char *line = NULL, *text;
    size_t size = 0;
    FatimaStatus status = fatima_warnings(session, &text);
    if (status == FATIMA_STATUS_OK) fputs(text, stderr);
    fatima_free(text);
    while (status == FATIMA_STATUS_OK && getline(&line, &size, stdin) != -1) {
        status = fatima_request(session, line, &text);
        if (status == FATIMA_STATUS_OK) puts(text);
        fatima_free(text);
    }
    free(line);
    fatima_close(session);
    return status == FATIMA_STATUS_OK ? 0 : fail();
}
