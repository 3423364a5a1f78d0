#pragma once

#include "course/record.hpp"
#include "engine/grader.hpp"

namespace assay {

/// What a run grades. `--only` limits which problems are run, never what is scored.
struct Scope {
    Rubric covered;    ///< all that the results hold
    Strings selected;  ///< the problems that are run, whatever is stored
    std::map<std::string, std::string> checks, scoring;  ///< as in a `Version`, by problem
};

/// `earlier` are the rules of the folder's last run, if it had one.
Scope scopeOf(const Grader& grader, const Rules* earlier);

/// The ids of the criteria that are selected.
Strings criteriaIn(const Rubric& rubric);

/// Those of `all` that a folder's results go on covering: what they covered, and what is new in a
/// problem, or a rubric, that they covered whole.
Strings stillCovered(const Strings& all, const Rules& earlier);

}  // namespace assay
