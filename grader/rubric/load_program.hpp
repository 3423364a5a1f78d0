#pragma once

#include "rubric/rubric.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// Reads the problem's `program`, if it has one. Its deliverables must have been read.
void readProgram(YamlFile& file, const YamlMap& owner, Problem& problem);

/// The keys and values, but for `judge_flags`, that `readProgram` reads back.
std::vector<std::pair<std::string, std::string>> settingsOf(const ProgramOptions& program);

}  // namespace assay
