#define ASSAY_DEFINE_VECTORS
#include "vectors.hpp"
