#include "micro/instructions.cuh"
#include "micro/operation.cuh"

#include "micro/rows/selection.h"
