#include "engine/edit_ranking.hpp"

#include <algorithm>
#include <set>

#include "source/lexer.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using edits::Edit;
using edits::Region;

// Where a sanitizer stopped the code, or the compiler warned of it.
std::set<int> suspectLinesOf(const Evidence& evidence, const SourceFile& file) {
    std::set<int> lines;
    const auto add = [&](const Location& place) {
        if (place.file == file.name || place.file == file.path) lines.insert(place.line);
    };
    for (const CheckOutcome& outcome : evidence.checks) {
        add(outcome.failure.location);
        for (const Clue& clue : outcome.failure.clues) add(clue.location);
    }
    return lines;
}

// False if it meets the first edit.
bool rankAsSecond(const FirstEdit& earlier, Edit& edit) {
    const auto before = edits::asEditBefore(earlier.edit, edit);
    if (!before) return false;
    if (isSameSlip(earlier.edit, edit)) edit.rarity -= commonSlip;
    edit.rarity += earlier.leads.hindsightOn(*before);
    return true;
}

}  // namespace

bool isSameSlip(const Edit& one, const Edit& other) {
    return !one.kin.empty() && one.kin == other.kin && one.file == other.file;
}

Leads::Key Leads::keyOf(const Edit& edit) {
    return {edit.file, edit.begin, edit.end, edit.replacement, edit.repeats.size()};
}

void Leads::noteOutcome(const WrongAnswer& wrong, const CheckOutcome& outcome, const Edit& edit) {
    if (outcome.verdict != Verdict::Failed) return;
    const Headway headway{outcome.trial->checksPassed, outcome.trial->likeness};
    const CheckOutcome* before = findBy(wrong.evidence.checks, &CheckOutcome::name, outcome.name);
    // Two slips are independent only if mending one breaks nothing that worked.
    if (before != nullptr && before->verdict == Verdict::Passed) return;
    all_.push_back({headway, edit, headway.first == std::ssize(wrong.checks)});
    if (headway == unedited) return;
    hindsight_[keyOf(edit)] = headway.first > unedited.first ? -commonSlip
                              : headway > unedited           ? -commonSlip / 2
                              : headway.second == 0          ? commonSlip
                                                             : 0;
}

// It mends a check or much of the output, or is an evident slip that changes the output.
bool Leads::isStrong(const Lead& lead) const {
    constexpr int muchLikeness = 400;
    const auto [passed, likeness] = lead.headway;
    if (passed != unedited.first) return passed > unedited.first;
    return likeness >= unedited.second + muchLikeness ||
           (lead.edit.rarity <= evidentSlip && likeness != unedited.second && likeness > 0);
}

bool Leads::hasStrongOne() const {
    return std::ranges::any_of(all_, [&](const Lead& lead) { return isStrong(lead); });
}

std::vector<Lead> Leads::best() const {
    constexpr std::size_t mostLeads = 2;
    std::vector<Lead> all = all_, best;
    // A likeness may be chance, and the more so the rarer the slip.
    std::ranges::stable_sort(all, std::greater(), [&](const Lead& lead) {
        return std::tuple(std::max(lead.headway.first, unedited.first), isStrong(lead),
                          lead.passesChecks ? 0 : lead.headway.second - 4 * lead.edit.rarity);
    });
    for (const Lead& lead : all) {
        const auto meets = [&](const Lead& one) { return one.edit.overlaps(lead.edit); };
        if ((lead.headway > unedited || isStrong(lead)) && best.size() < mostLeads &&
            std::ranges::none_of(best, meets))
            best.push_back(lead);
    }
    return best;
}

int Leads::hindsightOn(const Edit& edit) const {
    const auto known = hindsight_.find(keyOf(edit));
    return known == hindsight_.end() ? 0 : known->second;
}

EditQueue rankedEdits(const WrongAnswer& wrong, const FirstEdit* earlier, const EditMaker& make) {
    EditQueue all;
    for (std::size_t file = 0; file < wrong.answer.files.size(); ++file) {
        if (!wrong.contexts[file]) continue;
        const std::string& text = wrong.answer.files[file].text;
        const std::set<int> suspect = suspectLinesOf(wrong.evidence, wrong.answer.files[file]);
        for (Edit& edit : make(text, *wrong.contexts[file])) {
            const auto place = [&](Edit& one) {
                one.file = file;
                if (one.changesFlow && wrong.contexts[file]->dialect.checksFlow &&
                    one.region.kind != Region::Kind::None)
                    one.region = one.body;
            };
            place(edit);
            std::ranges::for_each(edit.repeats, place);
            if (earlier != nullptr && !rankAsSecond(*earlier, edit)) continue;
            if (edit.rarity > evidentSlip && edit.region.kind != Region::Kind::None &&
                suspect.contains(lineAt(text, edit.begin)))
                edit.rarity = std::max(evidentSlip + 1, edit.rarity - commonSlip / 2);
            all.push_back(std::move(edit));
        }
    }
    std::ranges::stable_sort(all, {}, &Edit::rarity);
    return all;
}

}  // namespace assay
