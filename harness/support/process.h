// Runs helper programs, found on PATH, with no shell in between.
#pragma once
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

struct process {
    pid_t id;
    FILE *output; // its standard output and standard error
};

// `arguments` ends with NULL. `folder` is where it runs, or NULL for here. Its input is empty.
// Returns false, with errno set, if it cannot be started.
bool process_start(struct process *process, const char *const arguments[], const char *folder);

// The same, here, with its standard error going to the file `errors`.
bool process_start_apart(struct process *process, const char *const arguments[], FILE *errors);

// Returns its exit status, or 128 + the signal that ended it.
int process_wait(struct process *process);
