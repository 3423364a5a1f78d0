#pragma once

#include "rubric/rubric.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// The `compile` key of this map. Its flags add to the shared ones; the rest replace them.
CompileOptions readCompileOptions(YamlFile& file, const YamlMap& owner, CompileOptions shared);

/// Reads the keys that say which files a student hands in. `problem.compile` must be read first.
void readDeliverables(YamlFile& file, const YamlMap& map, Problem& problem);

}  // namespace assay
