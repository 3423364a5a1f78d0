#pragma once

#include <vector>

/// The largest of up to 10,000 values. Throws std::invalid_argument if there are none.
int largest(const std::vector<int>& values);
