#pragma once

#include <map>

#include "model/project.hpp"

namespace assay {

/// The text of the files that the assignment gives to students, by their paths in a project.
struct TemplateFiles {
    using Texts = std::map<std::string, std::string>;

    Texts provided;  ///< ours is always used
    Texts stubs;     ///< of every problem
};

}  // namespace assay
