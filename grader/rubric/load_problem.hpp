#pragma once

#include "rubric/rubric.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// What the top of a rubric sets for every problem that does not say otherwise.
struct ProblemDefaults {
    CompileOptions compile;
    Rational nearMissShare;
};

std::optional<Rational> readNearMissShare(const YamlMap& map);

/// Reads one problem of a rubric. `ids` holds the sheet and problem ids seen so far.
Problem readProblem(YamlFile& file, const YamlNode& node, const ProblemDefaults& shared,
                    Strings& ids);

/// Reads the map's `id`, which must be plain and not yet among `ids`, and adds it there.
std::string readId(const YamlMap& map, Strings& ids);

Rational requiredPoints(const Problem& problem);

/// If the map declares `points`, they must equal what its parts add up to.
void checkTotal(const YamlMap& map, const Rational& sum, std::string_view parts);

}  // namespace assay
