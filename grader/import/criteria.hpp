#pragma once

#include <set>

#include "import/draft.hpp"
#include "rubric/rubric.hpp"

namespace assay::importing {

/// By a word in its tags or its path.
bool isLabelledHidden(const OfferedCheck& check);

/// A criterion for each group of checks, worth a point a check unless their tags give points.
/// Checks that an `unwritten` answer passes are set apart, with one that it fails, so that it earns
/// nothing. Those that are `withheld` are hidden, whatever their names.
std::vector<DraftCriterion> criteriaFor(const std::vector<OfferedCheck>& offered,
                                        const std::set<std::string>& unwritten,
                                        const std::set<std::string>& withheld = {});

}  // namespace assay::importing
