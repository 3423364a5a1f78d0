#include "util/pattern.hpp"

#include <re2/re2.h>

#include <limits>

#include "util/error.hpp"

namespace assay {

int Match::number(std::size_t group) const {
    const std::int64_t value = parseInteger(groups.at(group)).value_or(0);
    return value > std::numeric_limits<int>::max() ? 0 : static_cast<int>(value);
}

Pattern::Pattern(const std::string& expression) {
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    compiled_ = std::make_shared<RE2>(expression, options);
    if (!compiled_->ok()) throw GraderError("bad pattern " + expression);
}

Match Pattern::find(std::string_view text, std::size_t from, Extent extent) const {
    std::vector<re2::StringPiece> groups(compiled_->NumberOfCapturingGroups() + 1);
    Match match;
    if (compiled_->Match({text.data(), text.size()}, from, text.size(),
                         extent == Extent::Whole ? RE2::ANCHOR_BOTH : RE2::UNANCHORED,
                         groups.data(), static_cast<int>(groups.size()))) {
        for (const auto& group : groups) match.groups.emplace_back(group.begin(), group.end());
        match.position = groups[0].data() - text.data();
    }
    return match;
}

Match Pattern::fullMatch(std::string_view text) const { return find(text, 0, Extent::Whole); }

Match Pattern::search(std::string_view text) const { return find(text, 0, Extent::Part); }

std::vector<Match> Pattern::searchAll(std::string_view text) const {
    std::vector<Match> matches;
    for (std::size_t from = 0; from <= text.size();) {
        Match match = find(text, from, Extent::Part);
        if (!match) break;
        from = match.position + std::max<std::size_t>(match[0].size(), 1);
        matches.push_back(std::move(match));
    }
    return matches;
}

std::string Pattern::literal(const std::string& text) { return RE2::QuoteMeta(text); }

}  // namespace assay
