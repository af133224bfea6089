#include "harness/results/facts.h"

#include "harness/support/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_object *fact(json_object *facts, const char *path) {
    if (!strchr(path, '/')) // most paths, and reading a file asks for very many
        return json_object_object_get(facts, path);
    char *copy = text_copy(path), *rest = copy;
    while (facts && rest)
        facts = json_object_object_get(facts, strsep(&rest, "/"));
    free(copy);
    return facts;
}

double fact_number(json_object *facts, const char *path) {
    json_object *value = fact(facts, path);
    bool is_number =
        json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
    return is_number ? json_object_get_double(value) : NAN;
}

const char *fact_text(json_object *facts, const char *path) {
    json_object *value = fact(facts, path);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

bool fact_is_true(json_object *facts, const char *path) {
    json_object *value = fact(facts, path);
    return json_object_is_type(value, json_type_boolean) && json_object_get_boolean(value);
}

bool fact_has_elements(json_object *facts, const char *path) {
    json_object *value = fact(facts, path);
    return json_object_is_type(value, json_type_array) && json_object_array_length(value);
}

void fact_set(json_object *facts, const char *path, json_object *value) {
    char *copy = text_copy(path), *rest = copy;
    const char *key = strsep(&rest, "/");
    for (; rest; key = strsep(&rest, "/")) {
        if (!json_object_is_type(json_object_object_get(facts, key), json_type_object))
            json_object_object_add(facts, key, json_object_new_object());
        facts = json_object_object_get(facts, key);
    }
    json_object_object_add(facts, key, value);
    free(copy);
}

json_object *json_number(double value) {
    if (!isfinite(value))
        return NULL;
    if (value == floor(value) && fabs(value) < 0x1p53)
        return json_object_new_int64((int64_t)value);
    char text[32];
    snprintf(text, sizeof text, "%.9g", value);
    return json_object_new_double_s(strtod(text, NULL), text);
}

void fact_set_number(json_object *facts, const char *path, double value) {
    fact_set(facts, path, json_number(value));
}

void fact_set_text(json_object *facts, const char *path, const char *text) {
    fact_set(facts, path, text ? json_object_new_string(text) : NULL);
}

void fact_set_truth(json_object *facts, const char *path, bool truth) {
    fact_set(facts, path, json_object_new_boolean(truth));
}
