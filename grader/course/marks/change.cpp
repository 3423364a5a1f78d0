#include "course/marks/change.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

std::string whatIsSet(const Change& change, const std::string& deduction) {
    const std::string text = change.doubt ? change.doubt->sentence() : change.text;
    const std::string words = text.empty() ? "" : " “" + printableLine(shorten(text, 120)) + "”";
    const std::string subject = !change.file.empty() ? format("{}:{}", change.file, change.line)
                                : !change.criterion.empty() ? change.criterion
                                                            : change.problem;
    switch (change.kind) {
        case ChangeKind::Points:
            return format("{} for {}",
                          change.removed  ? "the points"
                          : change.points ? change.points->exact()
                                          : "full marks",
                          subject);
        case ChangeKind::Deduction:
            return format("the deduction {} in {}",
                          deduction.empty() ? change.item
                                            : "“" + printableLine(shorten(deduction, 120)) + "”",
                          subject);
        case ChangeKind::Comment:
            return "the comment" + words + (subject.empty() ? "" : " on " + subject);
        case ChangeKind::Adjustment:
            return "the adjustment" + (change.points ? " " + signedPoints(*change.points) : "") +
                   words;
        case ChangeKind::Excuse:
            return "excused";
        case ChangeKind::Extension:
            return change.removed ? "the extension" : "an extension to " + change.text;
        case ChangeKind::DaysLate:
            return change.removed ? "the days late" : countOf(change.number, "day") + " late";
        case ChangeKind::Attempt:
            return change.removed ? "the choice of attempt" : format("attempt {}", change.number);
        case ChangeKind::Seen:
            return "seen:" + words;
        case ChangeKind::Definition:
            return format("the deduction{} at {}", words,
                          signedPoints(Rational(0) - change.points.value_or(0)));
        case ChangeKind::Undo:
            break;
    }
    return "undid " + change.item;
}

/// One marker's last change to each slot.
using SlotValues = std::map<std::string, const Change*>;

bool agreesWith(const SlotValues& part, const SlotValues& whole) {
    return std::ranges::all_of(part, [&](const auto& setting) {
        const auto other = whole.find(setting.first);
        return other == whole.end() ? setting.second->removed
                                    : other->second->setsSameValueAs(*setting.second);
    });
}

/// The changes on one topic, and which of them each marker knew of.
class TopicHistory {
public:
    TopicHistory(const ChangeLog& log, const std::string& topic) {
        for (const Change& change : log.all()) {
            if (change.kind == ChangeKind::Undo || change.topic() != topic) continue;
            all_.push_back(&change);
            if (!log.isUndone(change.id)) live_.push_back(&change);
        }
    }

    /// The changes that no later change was made in knowledge of, the earliest first.
    std::vector<const Change*> standing() const {
        std::vector<const Change*> tips;
        std::set<std::string> covered;
        for (const Change* change : live_) {
            for (const std::string& id : knownTo(*change)) {
                if (id != change->id) covered.insert(id);
            }
        }
        for (auto change = live_.rbegin(); change != live_.rend(); ++change) {
            if (covered.insert((*change)->id).second) tips.insert(tips.begin(), *change);
        }
        return tips;
    }

    /// How things stood for the marker of that change.
    SlotValues viewOf(const Change& tip) const {
        const std::set<std::string> known = knownTo(tip);
        SlotValues values;
        for (const Change* change : live_) {
            if (known.contains(change->id)) values[change->slot()] = change;
        }
        return values;
    }

private:
    std::set<std::string> knownTo(const Change& tip) const {
        std::set<std::string> known = {tip.id};
        for (std::size_t before = 0; before != known.size();) {
            before = known.size();
            for (auto change = all_.rbegin(); change != all_.rend(); ++change) {
                if (known.contains((*change)->id)) addSeenBy(**change, known);
            }
        }
        return known;
    }

    void addSeenBy(const Change& change, std::set<std::string>& known) const {
        known.insert(change.saw.begin(), change.saw.end());
        const auto replaced = std::ranges::find(all_, change.replaces, &Change::id);
        if (replaced == all_.end()) return;
        known.insert(change.replaces);
        if ((*replaced)->by == change.by) return;
        for (auto earlier = all_.begin(); earlier != replaced; ++earlier)
            known.insert((*earlier)->id);
    }

    std::vector<const Change*> all_, live_;
};

}  // namespace

std::string Change::slot() const {
    return join({nameOf(kind), problem, criterion, item, file, std::to_string(line),
                 kind == ChangeKind::Definition || kind == ChangeKind::Attempt ? "" : answer,
                 doubt ? doubt->id() : ""},
                "\n");
}

std::string Change::topic() const {
    const bool isMark = kind == ChangeKind::Points || kind == ChangeKind::Deduction;
    return isMark ? join({"mark", criterion, answer}, "\n") : slot();
}

std::string Change::setting() const {
    if (removed) return "none";
    Strings parts = {nameOf(kind)};
    if (kind == ChangeKind::Points) append(parts, {points ? points->exact() : "full", criterion});
    if (kind == ChangeKind::Deduction) append(parts, {item, criterion});
    if (kind == ChangeKind::DaysLate || kind == ChangeKind::Attempt)
        parts.push_back(std::to_string(number));
    if (!text.empty()) parts.push_back(printableLine(shorten(text, 120)));
    if (kind == ChangeKind::Definition) parts.push_back(points.value_or(0).decimal());
    return join(parts, " ");
}

bool Change::setsSameValueAs(const Change& other) const {
    if (removed || other.removed) return removed == other.removed;
    if (kind == ChangeKind::Attempt)
        return answer.empty() || other.answer.empty() ? number == other.number
                                                      : answer == other.answer;
    return points == other.points && number == other.number && text == other.text &&
           answer == other.answer;
}

std::string timeOfChange(Instant instant) {
    return toString(Timestamp{instant.time_since_epoch()}) + "Z";
}

std::string signedPoints(const Rational& points) {
    return points < 0 ? "−" + (Rational(0) - points).decimal()
                      : (points > 0 ? "+" : "") + points.decimal();
}

std::string summaryOf(const Change& change, const std::string& deduction) {
    return (change.removed ? "took back " : "") + whatIsSet(change, deduction);
}

void ChangeLog::add(const std::vector<Change>& changes) {
    for (const Change& change : changes) {
        const auto copy = std::ranges::find_if(changes_, [&](const Change& known) {
            return known.id == change.id && known.slot() == change.slot();
        });
        if (copy == changes_.end()) {
            changes_.push_back(change);
        } else {
            *copy = change;
        }
    }
    std::ranges::stable_sort(changes_, {}, &Change::at);
}

bool ChangeLog::isUndone(const std::string& id) const {
    return std::ranges::any_of(changes_, [&](const Change& change) {
        return change.kind == ChangeKind::Undo && change.item == id;
    });
}

std::vector<std::vector<const Change*>> ChangeLog::groupedBy(std::string (Change::*key)()
                                                                 const) const {
    std::set<std::string> undone;
    for (const Change& change : changes_) {
        if (change.kind == ChangeKind::Undo) undone.insert(change.item);
    }
    std::vector<std::vector<const Change*>> slots;
    std::map<std::string, std::size_t> positions;
    for (const Change& change : changes_) {
        if (change.kind == ChangeKind::Undo || undone.contains(change.id)) continue;
        const auto [entry, isNew] = positions.emplace((change.*key)(), slots.size());
        if (isNew) slots.emplace_back();
        slots[entry->second].push_back(&change);
    }
    return slots;
}

const Change* ChangeLog::latestIn(const std::string& slot) const {
    for (auto change = changes_.rbegin(); change != changes_.rend(); ++change) {
        if (change->slot() == slot && !isUndone(change->id)) return &*change;
    }
    return nullptr;
}

Strings ChangeLog::standingOn(const std::string& topic) const {
    Strings ids;
    for (const Change* change : TopicHistory(*this, topic).standing()) ids.push_back(change->id);
    return ids;
}

std::vector<Change> ChangeLog::inForce() const {
    std::vector<Change> changes;
    for (const auto& slot : groupedBy(&Change::slot)) {
        if (!slot.back()->removed) changes.push_back(*slot.back());
    }
    return changes;
}

std::vector<std::pair<Change, Change>> ChangeLog::disagreements() const {
    std::vector<std::pair<Change, Change>> pairs;
    for (const auto& topic : groupedBy(&Change::topic)) {
        if (topic.size() == 1) continue;
        const TopicHistory history(*this, topic[0]->topic());
        const std::vector<const Change*> tips = history.standing();
        if (tips.size() < 2) continue;
        const SlotValues last = history.viewOf(*tips.back());
        for (const Change* tip : tips) {
            const SlotValues other = history.viewOf(*tip);
            if (!agreesWith(other, last) || !agreesWith(last, other))
                pairs.emplace_back(*tip, *tips.back());
        }
    }
    return pairs;
}

}  // namespace assay
