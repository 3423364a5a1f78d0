#pragma once

#include "model/result.hpp"

namespace assay {

/// Takes a student's name, login, ids and address out of text, for marking blind.
class NameHider {
public:
    /// One that hides nothing.
    NameHider() = default;
    explicit NameHider(const Result& result);

    std::string operator()(std::string text) const;
    std::string inCode(std::string text) const;
    /// In its code, paths and messages, but not in what a marker wrote.
    ProblemResult operator()(ProblemResult problem) const;

private:
    Strings wholes_;  ///< in lower case, the longest first
    Strings parts_;   ///< of the name
};

}  // namespace assay
