#pragma once

#include <map>

#include "util/text.hpp"

namespace assay {

/// The open scripts, with the lists of constants in the solution's. Such a list is the task's own,
/// and its tests are likely to have it too.
Strings withTablesOf(const std::map<std::string, std::string>& solution, Strings open);

/// Finds a substantial part of a solution in any text: in a comment, under an `#ifdef`, laid out
/// differently, or with some lines changed.
class SolutionFingerprint {
public:
    /// `solution` has each text by its path. What the `open` code has outside comments and
    /// conditions is no secret.
    SolutionFingerprint(const std::map<std::string, std::string>& solution, const Strings& open,
                        const Strings& openScripts = {});

    /// What the text gives away, such as "reference/largest.cpp (largest)"; empty if nothing.
    std::string findIn(const std::string& text) const;

private:
    struct Secret {
        std::string name;
        Strings words;
        std::vector<bool> isOpen;  ///< by word
    };

    std::vector<Secret> secrets_;
};

}  // namespace assay
