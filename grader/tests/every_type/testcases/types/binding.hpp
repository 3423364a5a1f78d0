#pragma once

#include "assay/bind.hpp"
#include "types.hpp"

ASSAY_BIND(mean);
ASSAY_BIND(regroup);
ASSAY_BIND(turn);
ASSAY_BIND(sortInPlace);
ASSAY_BIND(greet);
ASSAY_BIND(twice);
