#include <algorithm>

#include "course/export/lms_marks.hpp"
#include "report/markup.hpp"
#include "review/pages.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

PageContext::PageContext(const ReviewedClass& reviewed, const Fields& query, std::string marker)
    : reviewed_(reviewed), marker_(std::move(marker)), hidesNames_(query["names"] == "hidden") {
    const CriterionRule* rule =
        findBy(reviewed.manifest().rules.criteria, &CriterionRule::id, query["only"]);
    if (rule != nullptr && rule->manual) only_ = rule->id;
    order_.reserve(reviewed.members().size());
    for (const ClassMember& member : reviewed.members()) order_.push_back(&member);
    if (hidesNames_) std::ranges::sort(order_, {}, &ClassMember::id);
}

bool PageContext::isUnmarked(const ClassMember& member) const {
    return only_.empty() ? !member.unmarked.empty() : has(member.unmarked, only_);
}

std::string PageContext::nameOf(const ClassMember& member) const {
    if (hidesNames_) return "Student " + member.id.substr(0, 6);
    return member.result.student.name.empty() ? member.key() : member.result.student.name;
}

NameHider PageContext::hiderFor(const ClassMember& member) const {
    return hidesNames_ ? NameHider(reviewed_.names(), member.result) : NameHider();
}

NameHider PageContext::hider() const {
    return hidesNames_ ? NameHider(reviewed_.names(), {}) : NameHider();
}

std::string PageContext::options(bool hidesNames) const {
    return (hidesNames ? "&names=hidden" : "") +
           (only_.empty() ? "" : "&only=" + urlSegment(only_));
}

std::string PageContext::linkTo(const ClassMember& member, const std::string& anchor) const {
    return format("student?id={}{}{}{}", member.id, options(hidesNames_), anchor.empty() ? "" : "#",
                  anchor);
}

View PageContext::peopleView(std::vector<const ClassMember*> members,
                             const std::string& anchor) const {
    constexpr std::size_t mostShownOpen = 8;
    if (hidesNames_) std::ranges::sort(members, {}, &ClassMember::id);
    std::map<std::string, int> bearers;
    for (const ClassMember* member : members) ++bearers[nameOf(*member)];
    return {{"many", members.size() > mostShownOpen ? countOf(members.size(), "student") : ""},
            {"list", viewsOf(members, [&](const ClassMember* member) {
                 const bool isShared = !hidesNames_ && bearers[nameOf(*member)] > 1;
                 return View{{"name", nameOf(*member)},
                             {"namesake", isShared ? member->key() : ""},
                             {"link", linkTo(*member, anchor)}};
             })}};
}

View PageContext::frame(const std::string& page, const std::string& title,
                        const ClassMember* current) const {
    const Manifest& manifest = reviewed_.manifest();
    const std::ptrdiff_t count = std::ssize(order_);
    const std::ptrdiff_t position = std::ranges::find(order_, current) - order_.begin();
    // Round the end of the class, and never to the student who is open.
    const auto onward = [&](int step, const auto& isWanted) -> std::string {
        const std::ptrdiff_t from = current != nullptr ? position : step > 0 ? -1 : count;
        for (std::ptrdiff_t distance = 1; distance <= count; ++distance) {
            const ClassMember* member = order_[(from + step * distance + count) % count];
            if (member != current && isWanted(*member)) return linkTo(*member);
        }
        return "";
    };
    const auto anyone = [](const ClassMember& /*member*/) { return true; };
    const auto unmarked = [&](const ClassMember& member) { return isUnmarked(member); };
    const auto flagged = [](const ClassMember& member) { return !member.reasons.empty(); };
    const std::string problem = split(only_, ".")[0];
    std::size_t toMark = 0, waiting = 0, looks = 0;
    for (const ClassMember* member : order_) {
        const auto answer = member->answers.find(problem);
        toMark += member->isToBeMarked &&
                  (answer == member->answers.end() || answer->second != "nothing");
        waiting += unmarked(*member);
        looks += flagged(*member);
    }
    View manual = View::array();
    for (const CriterionRule& rule : manifest.rules.criteria) {
        if (rule.manual) manual.push_back({{"id", rule.id}, {"chosen", rule.id == only_}});
    }
    const std::string here = page + (current != nullptr ? "?id=" + current->id : "?");
    return {{"page_title", title + ": " + manifest.title},
            {"assignment", manifest.title},
            {"part", partCovered(manifest.rules)},
            {"marker", marker_},
            {"on_" + page, true},
            {"options", options(hidesNames_)},
            {"hides_names", hidesNames_},
            {"names_link", here + options(!hidesNames_)},
            {"has_manual", !manual.empty()},
            {"has_choice", manual.size() > 1},
            {"manual", manual},
            {"marked", toMark - std::min(toMark, waiting)},
            {"to_mark", toMark},
            {"look_count", looks},
            {"position", position + 1},
            {"class_size", count},
            {"next_unmarked", onward(1, unmarked)},
            {"previous_unmarked", onward(-1, unmarked)},
            {"next", onward(1, anyone)},
            {"previous", onward(-1, anyone)},
            {"next_look", onward(1, flagged)}};
}

}  // namespace assay
