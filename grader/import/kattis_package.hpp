#pragma once

#include <map>

#include "model/output_rules.hpp"
#include "util/files.hpp"
#include "util/rational.hpp"

namespace assay {

/// A folder of cases that is scored as one.
struct KattisGroup {
    enum class Scoring { AllOrNothing, ByCase };

    std::string path;  ///< under data/, such as "secret/subtask1"
    Strings cases;     ///< patterns under data/
    Rational points;
    Scoring scoring = Scoring::AllOrNothing;
    Strings prerequisites;  ///< the paths of the groups that must pass first
};

/// What Assay can use of a Kattis problem package, in the legacy format or that of 2025-09.
struct KattisPackage {
    fs::path folder;
    std::string title;
    std::int64_t memoryMb = 1024;
    std::optional<Rational> seconds;
    bool isLegacy = true;
    bool isScored = false;  ///< otherwise a submission that fails a sample is wrong
    fs::path validator;     ///< empty for the default one
    Strings validatorFlags;
    OutputRules rules;  ///< the default validator's
    std::vector<KattisGroup> groups;
    std::map<std::string, Strings> argumentsByCase;
};

bool isKattisPackage(const fs::path& folder);

/// Throws an InputError for a package that Assay cannot grade as Kattis would.
KattisPackage readKattisPackage(const fs::path& folder);

}  // namespace assay
