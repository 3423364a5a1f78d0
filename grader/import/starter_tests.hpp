#pragma once

#include <set>

#include "import/draft.hpp"
#include "rubric/rubric.hpp"

namespace assay::importing {

/// A starter that has some of the tests shows which ones students are meant to see. These are the
/// others: those that its suite did not list when it was run, and those that it has in another
/// form.
std::set<std::string> withheldFrom(const DraftProblem& problem,
                                   const std::vector<OfferedCheck>& offered,
                                   const std::set<std::string>& listedByStarter);

}  // namespace assay::importing
