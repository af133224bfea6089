#include "micro/operation.cuh"

#include "micro/rows/arithmetic.h"
