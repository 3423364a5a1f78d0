#pragma once

#include "source/edit.hpp"
#include "source/probes.hpp"
#include "toolchain/machine.hpp"

namespace assay {

/// Where a Python file can be watched or mutated, as Python's own parser reads it.
struct PythonPlaces {
    std::size_t opening = 0;  ///< where a definition may be added
    std::vector<edits::Probe> probes;
    std::vector<edits::Edit> mutations;
};

inline bool isPythonFile(std::string_view path) { return path.ends_with(".py"); }

/// The functions that the stub has too are left out. Empty if either file does not parse.
PythonPlaces placesInPython(const Machine& machine, const std::string& source,
                            const std::string& stub);

}  // namespace assay
