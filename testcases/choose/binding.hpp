#pragma once

#include "assay/bind.hpp"
#include "choose.hpp"

ASSAY_BIND(choose);
