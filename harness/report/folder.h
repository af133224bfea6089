// The folder that a report goes to. Files are made in a hidden folder within it, and moved up once
// all are there. A list in the folder tells a report's files from the user's, which stay untouched.
#pragma once
#include "harness/support/status.h"

#include <stdio.h>

struct report_folder {
    const char *path;
    char *draft; // where to make the files
};

enum status report_folder_open(struct report_folder *folder, const char *path);

// Makes a file in the draft from what `write` prints.
enum status report_folder_write(const struct report_folder *folder, const char *name,
                                void write(const void *subject, FILE *out), const void *subject);

// Replaces the earlier report with the draft, unless a file of the user's is in the way.
enum status report_folder_publish(const struct report_folder *folder);

// Removes what is left of the draft.
void report_folder_close(struct report_folder *folder);
