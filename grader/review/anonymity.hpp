#pragma once

#include <set>

#include "model/result.hpp"

namespace assay {

/// Spellings that give somebody away, in lower case, and without accents or punctuation.
struct Spellings {
    std::set<std::string> wholes;  ///< full names, logins, ids and addresses
    std::set<std::string> words;   ///< those that could be ordinary words too, such as Max or Long

    void add(const Identity& who, const std::string& team);
};

struct ClassNames {
    Spellings everyone;
    std::map<std::string, Spellings> teams;

    void add(const Identity& who, const std::string& team);
};

/// Takes the class's names, logins, ids and addresses out of text, for marking blind.
class NameHider {
public:
    static constexpr std::string_view blot = "▒▒▒";

    /// One that hides nothing.
    NameHider() = default;
    /// For the page of this result's student. `names` must outlive it.
    NameHider(const ClassNames& names, const Result& result);

    std::string operator()(const std::string& text) const;
    std::string inCode(const std::string& text) const;
    /// Hides the names in a result's code, paths, messages and comments.
    ProblemResult operator()(ProblemResult problem) const;
    /// Puts the names back into an edited copy of `original`. If it has lost some of its blots,
    /// there is no telling which, and that is an InputError.
    std::string restore(const std::string& edited, const std::string& original) const;

private:
    using Span = std::pair<std::size_t, std::size_t>;
    /// `code` is the text with comments and literals blanked, or empty if it is all prose.
    std::vector<Span> namesIn(const std::string& text, const std::string& code) const;

    const Spellings* class_ = nullptr;
    Spellings own_;  ///< the student's and their team-mates'
};

}  // namespace assay
