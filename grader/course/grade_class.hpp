#pragma once

#include "course/output_folder.hpp"
#include "engine/grader.hpp"

namespace assay {

struct ClassRequest {
    fs::path source;
    fs::path output;
    fs::path roster;     ///< may be empty
    fs::path overrides;  ///< if empty, overrides.yaml in the output folder
    Shard shard;
};

ClassReport gradeClass(Grader& grader, const ClassRequest& request);

/// Joins the output folders of all the shares of one run into what a single run would have written.
ClassReport mergeShares(const std::vector<fs::path>& shares, const fs::path& output);

}  // namespace assay
