// Facts are JSON objects, addressed by paths such as "gpu/name". What is absent, null or of another
// type reads as NAN or NULL, and those are stored as null. docs/file-format.md lists the facts.
#pragma once
#include <json-c/json_object.h>
#include <stdbool.h>

json_object *fact(json_object *facts, const char *path);
double fact_number(json_object *facts, const char *path);
const char *fact_text(json_object *facts, const char *path);
bool fact_is_true(json_object *facts, const char *path);
bool fact_has_elements(json_object *facts, const char *path);

// Takes over `value`, and makes the objects on the way to it.
void fact_set(json_object *facts, const char *path, json_object *value);
void fact_set_number(json_object *facts, const char *path, double value);
void fact_set_text(json_object *facts, const char *path, const char *text);
void fact_set_truth(json_object *facts, const char *path, bool truth);

// Whole numbers stay whole, others get 9 digits, and what is not finite is null.
json_object *json_number(double value);
