#pragma once

#include "rubric/rubric.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// Reads `build` and `commands`, once the problem's files and `program` are known.
void readCommands(YamlFile& file, const YamlMap& owner, Problem& problem);

/// The names under `packages`.
Strings readPackages(const YamlMap& top);

}  // namespace assay
