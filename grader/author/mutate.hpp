#pragma once

#include "source/edit.hpp"

namespace assay {

/// A source file with one small change, always within one line.
struct Mutant {
    int line = 0;
    std::string before;  ///< that line, trimmed and without a comment
    std::string after;
    std::string text;
};

/// One for each of `edits::mutationsOf`.
std::vector<Mutant> mutantsOf(const std::string& source);
/// `code` is the source with its comments blanked, where its language is known.
std::vector<Mutant> mutantsFrom(const std::vector<edits::Edit>& mutations,
                                const std::string& source, const std::string& code);

}  // namespace assay
