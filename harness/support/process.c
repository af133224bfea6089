#include "harness/support/process.h"

#include "harness/support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// posix_spawn can change folder only from glibc 2.29 on, and the bundle runs on 2.28.
static _Noreturn void become(const char *const arguments[], const char *folder, int output,
                             int errors, int failure) {
    signal(SIGPIPE, SIG_DFL);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (freopen("/dev/null", "r", stdin) && (!folder || chdir(folder) == 0))
        execvp(arguments[0], (char *const *)arguments);
    int cause = errno;
    _exit(write(failure, &cause, sizeof cause) < 0 ? 126 : 127);
}

static bool start(struct process *process, const char *const arguments[], const char *folder,
                  FILE *errors) {
    int output[2], failure[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(failure, O_CLOEXEC) != 0)
        return false;
    process->id = fork();
    if (process->id == 0)
        become(arguments, folder, output[1], errors ? fileno(errors) : output[1], failure[1]);
    int cause = errno;
    close(output[1]);
    close(failure[1]);
    bool started = process->id > 0 && read(failure[0], &cause, sizeof cause) <= 0;
    close(failure[0]);
    process->output = allocated(fdopen(output[0], "r"));
    if (!started) {
        process_wait(process);
        errno = cause;
    }
    return started;
}

bool process_start(struct process *process, const char *const arguments[], const char *folder) {
    return start(process, arguments, folder, NULL);
}

bool process_start_apart(struct process *process, const char *const arguments[], FILE *errors) {
    return start(process, arguments, NULL, errors);
}

int process_wait(struct process *process) {
    fclose(process->output);
    int state = 0;
    if (process->id < 0 || TEMP_FAILURE_RETRY(waitpid(process->id, &state, 0)) < 0)
        return 127;
    return WIFEXITED(state) ? WEXITSTATUS(state) : 128 + WTERMSIG(state);
}
