#pragma once

#include "rubric/rubric.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// Reads a criterion's `deductions`, once its other keys are read.
void readDeductions(YamlFile& file, const YamlMap& map, Criterion& criterion);

}  // namespace assay
