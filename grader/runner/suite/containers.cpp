#include "containers.hpp"

#include <string>
#include <vector>

ASSAY_CONTAINERS_();
