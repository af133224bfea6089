#include "harness/results/writer.h"

#include <math.h>

static void write_json(FILE *out, json_object *value, int style) {
    fputs(json_object_to_json_string_ext(value, style | JSON_C_TO_STRING_NOSLASHESCAPE), out);
}

// One item a line keeps files small, and easy to grep and diff.
static void write_line(FILE *out, const char *before, json_object *item) {
    fputs(before, out);
    write_json(out, item, JSON_C_TO_STRING_PLAIN);
    json_object_put(item);
}

static json_object *repetition_entry(const struct record *record, size_t index) {
    const struct sample *sample = &record->samples[index];
    json_object *entry = json_object_new_object();
    fact_set_text(entry, "name", record->name);
    fact_set_text(entry, "run_type", "iteration");
    // compare.py wants both, and the host's time means nothing here.
    fact_set_number(entry, "real_time", sample->seconds * 1e9);
    fact_set_number(entry, "cpu_time", sample->seconds * 1e9);
    fact_set_text(entry, "time_unit", "ns");
    fact_set_number(entry, "iterations", 1);
    if (!isnan(sample->cycles))
        fact_set_number(entry, "cycles", sample->cycles);
    if (!isnan(sample->clock_mhz))
        fact_set_number(entry, "clock_mhz", round(sample->clock_mhz * 10) / 10);
    if (sample->throttled)
        fact_set_truth(entry, "throttled", true);
    return entry;
}

void result_write(const struct result *result, FILE *out) {
    fputs("{\"context\": ", out);
    write_json(out, result->context, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
    fputs(",\n\"halfmark\": {\"benchmarks\": {", out);
    for (size_t i = 0; i < result->record_count; i++) {
        const struct record *record = result->records[i];
        fact_set_text(record->facts, "status", outcome_names[record->outcome]);
        fact_set_number(record->facts, "position", (double)i);
        write_line(out, i ? ",\n" : "\n", json_object_new_string(record->name));
        write_line(out, ": ", json_object_get(record->facts));
    }
    fputs("\n}},\n\"benchmarks\": [", out);
    const char *separator = "\n";
    for (size_t i = 0; i < result->record_count; i++) {
        for (size_t index = 0; index < result->records[i]->sample_count; index++) {
            write_line(out, separator, repetition_entry(result->records[i], index));
            separator = ",\n";
        }
    }
    fputs("\n]}\n", out);
}
