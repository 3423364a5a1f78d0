// Decides which roster entry a hand-in belongs to. A wrong match gives one student another's mark,
// so anything short of a unique match is flagged instead.

#include <set>

#include "course/lms/layouts.hpp"
#include "course/roster.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// "Doe, Jane", "Jane Doe", "jane-doe" and Canvas's "doejane" share a spelling.
Strings spellingsOf(const std::string& name) {
    Strings words(1);
    for (const char character : foldedName(name)) {
        if (isWordCharacter(character) && character != '_') {
            words.back() += character;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    Strings spellings;
    for (std::size_t turn = 0; turn < words.size(); ++turn) {
        spellings.push_back(join(words, ""));
        std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    return spellings;
}

std::string comparable(const std::string& id) {
    return isDigits(id) ? id.substr(std::min(id.find_first_not_of('0'), id.size() - 1))
                        : lowerCase(id);
}

/// A student's details in the forms in which they are compared.
struct Keys {
    std::string lmsId;
    std::string sisId;
    Strings handles;
    Strings names;

    explicit Keys(const Identity& student)
        : lmsId(comparable(student.lmsId)),
          sisId(comparable(student.sisId)),
          names(spellingsOf(student.name)) {
        for (const std::string& handle : {student.sisId, student.login, student.email}) {
            if (!handle.empty()) handles.push_back(comparable(handle));
        }
    }
};

bool overlap(const Strings& left, const Strings& right) {
    return std::ranges::find_first_of(left, right) != left.end();
}

enum class Proof { Id, NameAndNumber, Name };

bool matches(const Keys& handin, const Keys& entry, Proof proof, bool sameLms) {
    if (sameLms && !handin.lmsId.empty() && !entry.lmsId.empty())
        return handin.lmsId == entry.lmsId;
    if (proof == Proof::Id) return overlap(handin.handles, entry.handles);
    // An LMS's own number may equal somebody else's student number by chance.
    const bool sameName = overlap(handin.names, entry.names);
    if (proof == Proof::NameAndNumber)
        return (sameName || entry.names.empty()) && has(entry.handles, handin.lmsId);
    return sameName && (handin.sisId.empty() || entry.sisId.empty());
}

void adopt(Handin& handin, const Identity& entry, bool takeLmsId) {
    for (const auto field : {&Identity::name, &Identity::sisId, &Identity::login, &Identity::email,
                             &Identity::section}) {
        if (!(entry.*field).empty()) handin.student.*field = entry.*field;
    }
    if (takeLmsId) handin.student.lmsId = entry.lmsId;
}

}  // namespace

void matchRoster(const Roster& roster, Download& download) {
    std::vector<Handin>& handins = download.handins;
    std::vector<Keys> given, listed;
    for (const Handin& handin : handins) {
        given.emplace_back(handin.student);
        // A plain folder may be named for a login or a student number.
        if (download.lms == Lms::None)
            given.back().handles.push_back(comparable(handin.student.name));
    }
    for (const Identity& entry : roster.students) {
        listed.emplace_back(entry);
        const std::string mailbox = entry.email.substr(0, entry.email.find('@'));
        if (entry.login.empty() && !mailbox.empty())
            listed.back().handles.push_back(comparable(mailbox));
    }
    std::set<std::size_t> openHandins, openEntries;
    for (std::size_t index = 0; index < given.size(); ++index) openHandins.insert(index);
    for (std::size_t index = 0; index < listed.size(); ++index) openEntries.insert(index);

    std::map<std::size_t, std::vector<std::size_t>> candidates;
    for (const Proof proof : {Proof::Id, Proof::NameAndNumber, Proof::Name}) {
        candidates.clear();
        std::map<std::size_t, int> claims;
        for (const std::size_t handin : openHandins) {
            for (const std::size_t entry : openEntries) {
                if (!matches(given[handin], listed[entry], proof, roster.lms == download.lms))
                    continue;
                candidates[handin].push_back(entry);
                ++claims[entry];
            }
        }
        for (const auto& [handin, entries] : candidates) {
            if (entries.size() != 1 || claims[entries[0]] != 1) continue;
            adopt(handins[handin], roster.students[entries[0]], roster.lms != Lms::None);
            openHandins.erase(handin);
            openEntries.erase(entries[0]);
        }
    }

    for (const std::size_t index : openHandins) {
        // Such a number means nothing to the roster's LMS, and could be another student's there.
        if (roster.lms != Lms::None && roster.lms != download.lms)
            handins[index].student.lmsId.clear();
        handins[index].flags.emplace_back(
            candidates.contains(index)
                ? "the roster cannot tell this student from another of the same name"
                : "not on the roster");
    }
    for (const std::size_t index : openEntries) {
        Handin& absent = handins.emplace_back();
        absent.student = roster.students[index];
        const Identity& who = absent.student;
        const std::string& id = !who.lmsId.empty()   ? who.lmsId
                                : !who.sisId.empty() ? who.sisId
                                : !who.login.empty() ? who.login
                                                     : who.email;
        absent.student.key = keyOf(who.name, id);
        absent.missing = true;
        if (!openHandins.empty())
            absent.flags.emplace_back(
                "may have handed in under a name that the roster does not match");
    }
    settleKeys(handins);
}

}  // namespace assay
