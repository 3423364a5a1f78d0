#pragma once

#include "rubric/rubric.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// Reads `like_reference`, once the problem's files are known.
void readLikeReference(YamlFile& file, const YamlMap& owner, Problem& problem);

}  // namespace assay
