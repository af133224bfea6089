#include "harness/compare/aspect.h"

#include "harness/support/memory.h"

const struct aspect aspects[] = {
    {"halfmark/gpu/name", "card model", ASPECT_MODEL},
    {"halfmark/gpu/arch", "architecture", ASPECT_MODEL},
    {"halfmark/gpu/sm_count", "SM count", ASPECT_MODEL},
    {"halfmark/driver", "driver", ASPECT_SUBJECT},
    {"halfmark/driver_api", "driver API", ASPECT_SUBJECT},
    {"halfmark/toolkit", "toolkit", ASPECT_SUBJECT},
    {"halfmark/code", "code", ASPECT_SUBJECT},
    {"halfmark/code_arch", "code architecture", ASPECT_SUBJECT},
    {"halfmark/gpu/power_limit_watts", "power limit (W)", ASPECT_SETTING},
    {"halfmark/gpu/ecc", "ECC", ASPECT_SETTING},
    {"halfmark/gpu/mig", "MIG", ASPECT_SETTING},
    {"halfmark/gpu/max_clock_mhz", "highest clock (MHz)", ASPECT_SETTING},
    {"halfmark/gpu/application_clock_mhz", "application clock (MHz)", ASPECT_SETTING},
    {"halfmark/gpu/memory_clock_mhz", "memory clock (MHz)", ASPECT_SETTING},
    {"halfmark/gpu/vbios", "VBIOS", ASPECT_SETTING},
    {"halfmark/gpu/watchdog", "display watchdog", ASPECT_SETTING},
    {"halfmark/gpu/uuid", "card", ASPECT_OTHER},
    {"host_name", "host", ASPECT_OTHER},
    {"halfmark/other_processes", "other processes", ASPECT_OTHER},
    {"halfmark/throttle_reasons", "throttling", ASPECT_OTHER},
    {"halfmark/version", "halfmark", ASPECT_OTHER},
    {"halfmark/commit", "commit", ASPECT_OTHER},
    {"halfmark/flags", "compiler flags", ASPECT_OTHER},
    {"halfmark/selection/filter", "filter", ASPECT_OTHER},
    {"halfmark/selection/full", "--full", ASPECT_OTHER},
    {"halfmark/selection/shapes", "--shape", ASPECT_OTHER},
    {"halfmark/repetitions", "repetitions", ASPECT_OTHER},
    {"halfmark/min_time_seconds", "least time (s)", ASPECT_OTHER},
    {"halfmark/interleaved", "random interleaving", ASPECT_OTHER},
    {"num_cpus", "CPUs", ASPECT_OTHER},
    {"cpu_scaling_enabled", "CPU scaling", ASPECT_OTHER},
    {"library_build_type", "Google Benchmark build", ASPECT_OTHER},
};

const size_t aspect_count = COUNT_OF(aspects);
