// For those that build on one row of the operation table.
#pragma once
#include "micro/operation.h"

// The row must exist.
const struct operation *operation_find(const char *op, const char *type);
