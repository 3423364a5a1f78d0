#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
// This one needs both of the above.
#include <rapidcheck/gtest.h>
