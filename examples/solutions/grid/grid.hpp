#pragma once

#include <vector>

using Grid = std::vector<std::vector<bool>>;

int countIslands(Grid land);
