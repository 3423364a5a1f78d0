#include "course/overrides.hpp"

#include "toolchain/installation.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {

void Override::overlay(const Override& later) {
    if (later.extension) extension = later.extension;
    if (later.daysLate) {
        daysLate = later.daysLate;
        daysLateFor = later.daysLateFor;
    }
    if (later.excused) excused = later.excused;
    if (later.confirmed) confirmed = later.confirmed;
    if (!later.confirmedFor.empty()) confirmedFor = later.confirmedFor;
    for (const std::string& name : later.handedInAs) addOnce(handedInAs, name);
    if (later.attempt) {
        attempt = later.attempt;
        attemptFor = later.attemptFor;
    }
    if (!later.submission.empty()) {
        submission = later.submission;
        submissionPath = later.submissionPath;
    }
    if (!later.formerTeam.empty()) formerTeam = later.formerTeam;
    teamIsUnclear = teamIsUnclear || later.teamIsUnclear;
    if (!later.comment.empty()) comment = later.comment;
    std::erase_if(marks, [&](const GivenMark& mark) {
        return findBy(later.marks, &GivenMark::criterion, mark.criterion) != nullptr;
    });
    append(marks, later.marks);
    std::erase_if(adjustments, [&](const Adjustment& adjustment) {
        return findBy(later.adjustments, &Adjustment::comment, adjustment.comment) != nullptr;
    });
    append(adjustments, later.adjustments);
}

const Override& Overrides::of(const std::string& key) const {
    static const Override none;
    const auto found = students.find(key);
    return found == students.end() ? none : found->second;
}

void Overrides::overlay(const Overrides& later) {
    for (const auto& [key, decided] : later.students) students[key].overlay(decided);
    for (const std::string& file : later.ignored) addOnce(ignored, file);
    for (const auto& [decision, team] : later.teams) teams[decision] = team;
}

std::string blankOverrides() { return readFile(installation::shared("assets/overrides.yaml")); }

std::string hashOfOverrides(const fs::path& file) {
    const auto text = readIfPresent(file);
    return sha256(text ? *text : blankOverrides()).substr(0, 16);
}

}  // namespace assay
