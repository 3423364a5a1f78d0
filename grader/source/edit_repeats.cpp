// One slip that was made in several places, as by copying and pasting.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "source/edit_list.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

constexpr std::size_t mostPlaces = 24, mostRepeatedEdits = 70;

/// Where a slip is taken to have been made every time.
enum class Reach { Statement, Nest, Function, LikeStatements, File };

struct RepeatedSlip {
    std::string kin;
    Reach reach = Reach::File;
    std::size_t which =
        0;  ///< the statement, the outermost around it, the function, or the kind of statement

    bool operator<(const RepeatedSlip& other) const {
        return std::tie(kin, reach, which) < std::tie(other.kin, other.reach, other.which);
    }
};

// `a > low && a < high` leaves out both bounds for one reason.
std::string kinOfBound(const Edit& edit, const std::string& source) {
    const std::string old = source.substr(edit.begin, edit.end - edit.begin);
    if (isOneOf(old, {"<", ">"}) && edit.replacement == old + "=")
        return "a comparison leaves out its bound";
    if (isOneOf(edit.replacement, {"<", ">"}) && old == edit.replacement + "=")
        return "a comparison takes in its bound";
    if (isOneOf(old + edit.replacement, {"<>", "><", "<=>=", ">=<="}))
        return "a comparison is the wrong way round";
    return "";
}

const Statement* statementOf(const Edit& edit, const Outline& outline) {
    const std::vector<Token>& all = outline.tokens.all();
    const auto next = std::ranges::upper_bound(all, edit.begin, {}, &Token::position);
    const auto at = static_cast<std::size_t>(next - all.begin());
    return at == 0 ? nullptr : outline.statementAt({at - 1, at});
}

const Statement* outermostOf(const Statement* statement) {
    while (statement->parent != nullptr && statement->parent->parent != nullptr)
        statement = statement->parent;
    return statement;
}

// The edits in the order of the source. Of two that overlap, only the likelier is kept.
std::vector<const Edit*> apartAndInOrder(std::vector<const Edit*> edits) {
    std::ranges::stable_sort(edits, {}, &Edit::rarity);
    std::vector<const Edit*> apart;
    for (const Edit* edit : edits) {
        if (apart.size() > mostPlaces) break;
        if (std::ranges::none_of(apart, [&](const Edit* one) { return one->overlaps(*edit); }))
            apart.push_back(edit);
    }
    std::ranges::sort(apart, {}, &Edit::begin);
    return apart;
}

std::optional<Edit> editOfAll(const RepeatedSlip& slip, const std::vector<const Edit*>& places) {
    constexpr int rarestNearby = 60, rarestInFile = 46;
    if (places.size() < 2 || places.size() > mostPlaces) return std::nullopt;
    Edit whole = *places[0];
    int sum = whole.rarity;
    for (std::size_t at = 1; at < places.size(); ++at) {
        const Edit& place = whole.repeats.emplace_back(*places[at]);
        sum += place.rarity;
        if (place.slip != whole.slip && !contains(slip.kin, "\n")) whole.slip = slip.kin;
    }
    const int rarity = sum / static_cast<int>(places.size());
    const bool isNear = slip.reach == Reach::Statement;
    if (rarity > (slip.reach <= Reach::Nest ? rarestNearby : rarestInFile)) return std::nullopt;
    whole.rarity = rarity + (isNear ? 8 : 12);
    return whole;
}

}  // namespace

void editRepeats(EditList& edits) {
    const std::string& source = edits.tokens.source();
    std::map<RepeatedSlip, std::vector<const Edit*>> slips;
    for (const Edit& edit : edits.all) {
        const Statement* statement = statementOf(edit, edits.outline);
        if (statement == nullptr || edit.region.kind == Region::Kind::None ||
            source.compare(edit.begin, edit.end - edit.begin, edit.replacement) == 0)
            continue;
        for (const std::string& kin : {edit.kin, kinOfBound(edit, source)}) {
            if (kin.empty()) continue;
            slips[{kin, Reach::Statement, statement->span.first}].push_back(&edit);
            slips[{kin, Reach::Nest, outermostOf(statement)->span.first}].push_back(&edit);
            slips[{kin, Reach::Function, edits.outline.routineAt(statement->span.first)->name}]
                .push_back(&edit);
            slips[{kin, Reach::LikeStatements, static_cast<std::size_t>(statement->kind)}]
                .push_back(&edit);
            slips[{kin, Reach::File}].push_back(&edit);
        }
    }
    std::set<std::vector<const Edit*>> seen;
    std::vector<Edit> repeated;
    for (const auto& [slip, all] : slips) {
        const std::vector<const Edit*> places = apartAndInOrder(all);
        auto whole = editOfAll(slip, places);
        if (whole && seen.insert(places).second) repeated.push_back(std::move(*whole));
    }
    std::ranges::stable_sort(repeated, {}, &Edit::rarity);
    repeated.resize(std::min(repeated.size(), mostRepeatedEdits));
    assay::append(edits.all, repeated);
}

}  // namespace assay::edits
