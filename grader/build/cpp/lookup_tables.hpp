#pragma once

#include "model/answer.hpp"

namespace assay {

/// A standard map or set of plain numbers, such as a memo. Linking an optimised one, built once,
/// halves both the compile and the run.
struct LookupTable {
    std::string header;
    std::string type;

    bool operator==(const LookupTable&) const = default;
};

/// The tables that an answer spells out, given the standard headers that it is sure to include. It
/// goes by the text alone, so the same answer always runs the same code.
std::vector<LookupTable> lookupTablesOf(const Answer& answer, const Strings& included);

/// A header that tells the compiler to leave these tables to the linker.
std::string declareAsPrebuilt(const std::vector<LookupTable>& tables);

}  // namespace assay
