#pragma once

#include "assay/bind.hpp"
#include "int_list.hpp"

ASSAY_BIND_CLASS(IntList, pushFront, pushBack, popFront, reverse, values);
