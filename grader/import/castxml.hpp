#pragma once

#include "import/interface.hpp"
#include "util/files.hpp"

namespace assay::importing {

/// What `unit` and the files that it includes from `folders` declare. Code that does not compile is
/// an InputError, and a machine without castxml a GraderError.
Interface readInterface(const fs::path& unit, const std::vector<fs::path>& folders,
                        const Strings& flags);

/// The start of the name of a namespace that holds a function template's head, with `int` for its
/// types.
constexpr std::string_view instanceNamespace = "assay_instance_";

}  // namespace assay::importing
