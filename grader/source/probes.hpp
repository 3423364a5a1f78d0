#pragma once

#include <map>

#include "model/language.hpp"

namespace assay::edits {

/// A place before a statement, where a run can note that it got there.
struct Probe {
    std::size_t position = 0;
    int line = 0;
    bool isInBlock = true;  ///< if not, the statement is the whole body of a branch or a loop
    bool isInDemo = false;  ///< a main that takes no input
};

/// One for each statement that does something, in order. Functions that the stub has too, and those
/// that the compiler may have to evaluate, have none.
std::vector<Probe> probesOf(const std::string& source, const std::string& stub);

/// The source, with a call of the dialect's chooser at each of these sites. Every line keeps its
/// number. `file` tells it from other sources.
std::string withProbes(const std::string& source, const std::map<int, Probe>& sites,
                       const Dialect& dialect, std::size_t file);

}  // namespace assay::edits
