/* Progress on stderr, and Ctrl-C. A terminal gets one line that is redrawn; a log gets a line for
 * each stage, and another every half minute. */
#include "tool.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

constexpr double redraw_seconds = 0.1;
constexpr double log_seconds = 30;

static volatile sig_atomic_t interrupted;

static struct {
    bool quiet, is_terminal, line_is_open;
    double began, last_shown;
    char stage[96];
} meter;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void print_time_left(double elapsed, double fraction) {
    if (elapsed < 0.5 || fraction < 0.02 || fraction >= 1)
        return;
    const double left = elapsed * (1 - fraction) / fraction;
    if (left < 100)
        fprintf(stderr, ", about %.0f s left", left + 0.5);
    else if (left < 6000)
        fprintf(stderr, ", about %.0f min left", left / 60);
    else
        fprintf(stderr, ", about %.1f h left", left / 3600);
}

static int show(void *, const char *stage, double fraction) {
    const double time = now(), pause = meter.is_terminal ? redraw_seconds : log_seconds;
    if (!meter.quiet && (strcmp(stage, meter.stage) != 0 || time - meter.last_shown >= pause)) {
        snprintf(meter.stage, sizeof meter.stage, "%s", stage);
        meter.last_shown = time;
        meter.line_is_open = meter.is_terminal;
        fprintf(stderr, "%s%3d %% %s", meter.is_terminal ? "\r" : "", (int)(100 * fraction), stage);
        print_time_left(time - meter.began, fraction);
        fputs(meter.is_terminal ? "\033[K" : "\n", stderr);
    }
    return interrupted;
}

static void interrupt(int) { interrupted = 1; }

/* A signal that the caller ignores, as a shell does for a background job, stays ignored. */
static void catch_signal(int signal_number) {
    struct sigaction action;
    if (sigaction(signal_number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaction(signal_number,
                  &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART}, nullptr);
}

void progress_begin(invocation *call) {
    meter.quiet = call->quiet;
    meter.is_terminal = isatty(STDERR_FILENO);
    meter.began = now();
    pcrem_options_set_progress(call->options, show, nullptr);
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
}

void progress_end(void) {
    if (meter.line_is_open)
        fputs("\r\033[K", stderr);
    meter.line_is_open = false;
}

int check_not_interrupted(void) {
    return interrupted ? fail(STATUS_FAILED, "cancelled") : STATUS_OK;
}
