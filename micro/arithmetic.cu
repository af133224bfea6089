#include "micro/addend.h"
#include "micro/operation.cuh"

#include "micro/rows/arithmetic.h"
