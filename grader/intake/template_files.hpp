#pragma once

#include <map>
#include <set>

#include "model/project.hpp"

namespace assay {

/// The text of the files that the assignment gives to students, by their paths in a project.
struct TemplateFiles {
    using Texts = std::map<std::string, std::string>;

    Texts provided;                        ///< ours is always used
    Texts stubs;                           ///< of every problem
    std::set<std::string> ownedElsewhere;  ///< provided here, and the student's in another problem
    std::set<std::string> others;          ///< the paths of all else in the template
};

}  // namespace assay
