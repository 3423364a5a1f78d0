#pragma once

#include "assay/bind.hpp"
#include "largest.hpp"

ASSAY_BIND(largest);
