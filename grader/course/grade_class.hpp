#pragma once

#include "course/batches.hpp"
#include "course/publish.hpp"
#include "engine/grader.hpp"
#include "util/lists.hpp"

namespace assay {

/// Which state of a git clone is graded.
enum class CloneState { WorkingTree, AtDueTime };

/// What `grade` and `merge` have in common.
struct OutputRequest {
    fs::path folder;
    fs::path overrides;  ///< if empty, overrides.yaml in that folder
    bool replacesLmsMarks = false;
    bool isIndividual = false;  ///< the instructor says that Moodle's hand-ins are not teams'
    bool scalesPart = false;    ///< the part that is graded is all that the LMS's column is for

    /// Empty if none was named and the folder has none.
    fs::path overridesFile() const {
        const fs::path usual = folder / "overrides.yaml";
        return overrides.empty() && fs::exists(usual) ? usual : overrides;
    }

    /// That file, as one which lies over these earlier decisions.
    EditedOverrides editedOverrides(const Overrides& beneath) const {
        const fs::path named =
            overrides.empty() ? "" : fs::weakly_canonical(fs::absolute(overrides));
        return {named.empty() ? "overrides.yaml" : named.string(), hashOfOverrides(overridesFile()),
                beneath};
    }

    void noteOverridesIn(Manifest& manifest) const {
        if (!overrides.empty())
            addOnce(manifest.namedOverrides,
                    fs::weakly_canonical(fs::absolute(overrides)).string());
    }
};

struct ClassRequest {
    fs::path source;
    OutputRequest output;
    fs::path roster;     ///< may be empty
    fs::path groups;     ///< may be empty
    std::string column;  ///< if empty, the rubric's title
    Shard shard;
    Batch batch = Batch::Whole;
    bool isPartial = false;  ///< it is for only some of the rubric
    CloneState clones = CloneState::WorkingTree;
};

/// Whether the instructor says that shards are newer than the folder which they are merged into.
enum class ShardOrder { Unknown, Newer };

ClassReport gradeClass(Grader& grader, const ClassRequest& request);

/// Joins the output folders of all the shares of one run into what a single run would have written.
ClassReport mergeShares(const std::vector<fs::path>& shares, const OutputRequest& request,
                        ShardOrder order);

}  // namespace assay
