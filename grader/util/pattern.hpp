#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "util/text.hpp"

namespace re2 {
class RE2;
}

namespace assay {

/// The groups of a match; group 0 is the whole. False when nothing matched.
struct Match {
    Strings groups;
    std::size_t position = 0;

    explicit operator bool() const { return !groups.empty(); }
    const std::string& operator[](std::size_t group) const { return groups.at(group); }
    /// The group as a number; 0 if it is empty or too large.
    int number(std::size_t group) const;
};

/// A regular expression over bytes. RE2 takes linear time and no stack on students' text.
class Pattern {
public:
    explicit Pattern(const std::string& expression);

    Match fullMatch(std::string_view text) const;
    Match search(std::string_view text) const;
    std::vector<Match> searchAll(std::string_view text) const;

    /// An expression that matches exactly this text.
    static std::string literal(const std::string& text);

private:
    enum class Extent { Whole, Part };
    Match find(std::string_view text, std::size_t from, Extent extent) const;

    std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace assay
