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
    fs::path overrides;  ///< what overrides.yaml in that folder says lies over these
    bool replacesLmsMarks = false;
    bool isIndividual = false;  ///< the instructor says that Moodle's hand-ins are not teams'
    bool scalesPart = false;    ///< the part that is graded is all that the LMS's column is for

    /// The overrides file that is read last; empty if none was named and the folder has none.
    fs::path overridesFile() const {
        const fs::path usual = folder / "overrides.yaml";
        if (!fs::exists(usual)) return overrides;
        std::error_code missing;
        const bool isBlank = hashOfOverrides(usual) == hashOfOverrides({});
        return !overrides.empty() && (isBlank || fs::equivalent(usual, overrides, missing))
                   ? overrides
                   : usual;
    }

    /// The named overrides file, if the folder's own is read after it; otherwise empty.
    fs::path overridesBeneath() const {
        return overridesFile() == overrides ? fs::path() : overrides;
    }

    /// The last file, as one which lies over these earlier decisions.
    EditedOverrides editedOverrides(const Overrides& beneath) const {
        const bool isNamed = !overrides.empty() && overridesBeneath().empty();
        return {isNamed ? fs::weakly_canonical(fs::absolute(overrides)).string() : "overrides.yaml",
                hashOfOverrides(overridesFile()), beneath};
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
