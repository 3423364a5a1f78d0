#pragma once

#include "assay/bind.hpp"

ASSAY_BIND_PROGRAM(spread);
