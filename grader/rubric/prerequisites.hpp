#pragma once

#include "rubric/rubric.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// Notes a fault for each prerequisite that is unknown or manual, and for each cycle of them.
void checkPrerequisites(YamlFile& file, const Rubric& rubric);

}  // namespace assay
