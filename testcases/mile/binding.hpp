#pragma once

#include "assay/bind.hpp"
#include "vankin.hpp"

ASSAY_BIND(vankinsMile);
