#pragma once

#include "model/language.hpp"

namespace assay::importing {

/// A class may need its private members and initialisers to compile, though they are part of the
/// solution.
enum class PrivateParts { Dropped, Kept };

/// The source with each function's body replaced by a statement that says it is not written yet.
std::string stubOf(const std::string& source, const LanguageRow& language, PrivateParts parts);

bool definesFunctions(const std::string& source);

}  // namespace assay::importing
