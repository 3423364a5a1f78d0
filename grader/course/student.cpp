#include "course/student.hpp"

#include <set>
#include <unordered_set>

#include "course/roster/match.hpp"
#include "intake/file_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t hashDigitsInId = 10;

using Handins = std::vector<const Handin*>;

Identity identityOf(const Sender& sender, Lms ids) {
    Identity identity = sender.identity;
    // Such a number means nothing to the gradebook's LMS, and could be another student's there.
    if (sender.lms != ids) identity.lmsId.clear();
    return identity;
}

void giveWork(Student& student, Handins handins) {
    std::stable_partition(handins.begin(), handins.end(),
                          [](const Handin* handin) { return !handin->attempts[0].added; });
    // By when they reached us, but never against the order of one sender's own.
    std::multimap<unsigned, const Attempt*> byArrival;
    for (const Handin* handin : handins) {
        unsigned arrival = 0;
        for (const Attempt& attempt : handin->attempts) {
            arrival = std::max(arrival, attempt.arrival);
            byArrival.emplace(arrival, &attempt);
        }
    }
    for (const auto& [arrival, attempt] : byArrival) student.attempts.push_back(*attempt);
    if (handins.size() > 1) putInOrder(student.attempts);
}

bool couldHoldCode(const Attempt& attempt) {
    static const Pattern document(R"((?i).*\.(?:pdf|docx?|odt|rtf|pptx?|png|jpe?g|mp4|txt|md))");
    return std::ranges::any_of(attempt.files, [](const AttemptFile& file) {
        return parseSourceName(baseName(file.path)) || !document.fullMatch(file.path);
    });
}

// Work that came later by another way, such as by e-mail, is one more attempt and no rival.
bool differ(const Handins& handins) {
    std::map<Lms, std::set<std::string>> versions;
    for (const Handin* handin : handins) {
        const auto last =
            std::find_if(handin->attempts.rbegin(), handin->attempts.rend(), couldHoldCode);
        if (last != handin->attempts.rend()) versions[handin->sender.lms].insert(last->hash);
    }
    return std::ranges::any_of(versions, [](const auto& each) { return each.second.size() > 1; });
}

// Moodle's worksheet has the time of the latest upload.
void takeWorksheetTime(Student& student, const LmsRecord& record) {
    const auto latest =
        std::find_if(student.attempts.rbegin(), student.attempts.rend(),
                     [](const Attempt& attempt) { return attempt.sender.lms == Lms::Moodle; });
    const auto isNotEarlier = [&](const Attempt& attempt) {
        return attempt.time && attempt.time->instant() >= record.submitted->instant();
    };
    if (latest == student.attempts.rend() || !record.submitted ||
        std::ranges::any_of(student.attempts, isNotEarlier))
        return;
    if (latest->time) {
        student.doubts.push_back({DoubtKind::LaterHandIn, {toString(*record.submitted)}});
    } else if (record.isFresh) {
        latest->time = record.submitted;
    }
}

Student unlisted(const Handin& handin, Lms ids) {
    Student student{identityOf(handin.sender, ids)};
    giveWork(student, {&handin});
    if (handin.sender.naming == Naming::Anonymous) student.flags.push_back({DoubtKind::Anonymous});
    return student;
}

// Moodle names a team's folder as it does a person's, and an assignment has only one kind.
bool seemsMoodleTeam(const Handin& handin) {
    static const Pattern teamWord(
        R"((?:.*[^a-z])?(?:team|gr(?:ou|u|oe)p+[aeo]?|equip[eo]|pair)(?:[^a-z].*)?)");
    const Identity& who = handin.sender.identity;
    return handin.sender.lms == Lms::Moodle &&
           (who.lmsId.empty() || teamWord.fullMatch(foldedName(who.name)));
}

std::vector<Student> withoutRoster(const std::vector<Handin>& handins, Lms ids) {
    const bool areTeams = std::ranges::any_of(handins, seemsMoodleTeam);
    std::vector<Student> students;
    for (const Handin& handin : handins) {
        if (handin.isStandIn) continue;
        students.push_back(unlisted(handin, ids));
        if (areTeams && handin.sender.lms == Lms::Moodle) {
            students.back().doubts.push_back({DoubtKind::PossibleMoodleTeam});
        }
    }
    return students;
}

Student unmatched(const Handin& handin, const Owner& owner, Lms ids, Lms gradebook) {
    Student student = unlisted(handin, ids);
    student.unmatched = true;
    const Sender& sender = handin.sender;
    const bool hasSureId = (sender.lms == Lms::Canvas ||
                            (sender.lms == Lms::Blackboard && sender.naming == Naming::Person)) &&
                           (gradebook == Lms::None || gradebook == sender.lms);
    (hasSureId ? student.flags : student.doubts)
        .push_back({owner.kind == Owner::Kind::Unclear ? DoubtKind::UnclearOwner
                                                       : DoubtKind::NotOnRoster});
    return student;
}

/// The roster's students, while work is being given to them.
class Allocation {
public:
    Allocation(const Roster& roster, const RosterIndex& index, Lms ids)
        : roster_(roster),
          teams_(index.teams()),
          ids_(ids),
          own_(roster.students.size()),
          shared_(teams_.size()) {
        students_.reserve(roster.students.size());
        for (const RosterEntry& entry : roster.students)
            students_.push_back({entry.identity, entry});
    }

    void add(const Handin& handin, const Owner& owner) {
        if (owner.kind == Owner::Kind::Team) return shared_[owner.index].push_back(&handin);
        own_[owner.index].push_back(&handin);
        Student& student = students_[owner.index];
        if (own_[owner.index].size() > 1 && handin.attempts[0].added) return;
        const Identity& entry = roster_.students[owner.index].identity;
        student.identity = identityOf(handin.sender, ids_);
        adoptDetails(student.identity, entry);
        if (handin.sender.naming == Naming::AfterTitle && !entry.login.empty())
            student.identity.key = entry.login;
        if (const std::string& account = roster_.students[owner.index].account; !account.empty())
            student.identity.key = account;
        if (!owner.underOtherName) return;
        student.unmatched = true;
        student.flags.push_back({DoubtKind::PossibleTeam, {handin.sender.identity.name}});
    }

    std::vector<Student> finish(Strings& notices) {
        const bool areTeams = groupsAreTeams();
        if (!areTeams) {
            notices.emplace_back(
                "The roster's groups were not taken for teams, as their members hand in different "
                "work. "
                "If they are teams, name that file with --groups too.");
        } else if (!teams_.empty() && !areSurelyTeams()) {
            notices.emplace_back(
                "The roster's groups were taken for teams, so each member has the group's mark. If "
                "they are not teams, remove that column.");
        }
        for (std::size_t team = 0; team < teams_.size(); ++team) {
            const Handins work = workOf(team);
            for (const std::size_t member : teams_[team].members) {
                if (areTeams) students_[member].team = teams_[team].name;
                if (work.empty()) continue;
                const Handins theirs = withoutMatesCopies(work, member);
                if (areTeams && !theirs.empty()) {
                    giveWork(students_[member], theirs);
                    students_[member].teamDiffers = differ(work);
                } else if (own_[member].empty()) {
                    students_[member].doubts.push_back(
                        {areTeams ? DoubtKind::TeamChanged : DoubtKind::GroupHandedIn});
                }
            }
        }
        for (std::size_t index = 0; index < students_.size(); ++index) {
            if (students_[index].attempts.empty()) giveWork(students_[index], own_[index]);
            takeWorksheetTime(students_[index], roster_.students[index].record);
        }
        return std::move(students_);
    }

private:
    Handins workOf(std::size_t team) const {
        Handins work = shared_[team];
        for (const std::size_t member : teams_[team].members) append(work, own_[member]);
        std::erase_if(work,
                      [](const Handin* handin) { return handin->attempts.back().files.empty(); });
        return work;
    }

    // An inbox has already given each member the attempts that are theirs.
    Handins withoutMatesCopies(Handins work, std::size_t member) const {
        std::erase_if(work, [&](const Handin* handin) {
            return !has(own_[member], handin) &&
                   std::ranges::any_of(handin->attempts, [](const Attempt& attempt) {
                       return attempt.sharing != Sharing::Own;
                   });
        });
        return work;
    }

    bool areSurelyTeams() const {
        return roster_.grouping == Grouping::Teams ||
               std::ranges::any_of(shared_, [](const Handins& work) { return !work.empty(); });
    }

    bool groupsAreTeams() const {
        if (areSurelyTeams()) return true;
        std::size_t working = 0, apart = 0;
        for (std::size_t team = 0; team < teams_.size(); ++team) {
            const Handins work = workOf(team);
            working += work.empty() ? 0 : 1;
            apart += differ(work) ? 1 : 0;
        }
        return apart == 0 || 2 * apart < working;
    }

    const Roster& roster_;
    const std::vector<Team>& teams_;
    Lms ids_;
    std::vector<Handins> own_, shared_;
    std::vector<Student> students_;
};

}  // namespace

ClassList listClass(std::vector<Handin> handins, const std::optional<Roster>& roster, Lms ids) {
    ClassList list;
    std::size_t trials =
        std::erase_if(handins, [](const Handin& handin) { return isTrialUser(handin.sender); });
    if (roster) {
        std::vector<Sender> senders;
        senders.reserve(handins.size());
        for (const Handin& handin : handins) senders.push_back(handin.sender);
        const RosterIndex index(*roster);
        const std::vector<Owner> owners = index.ownersOf(senders);
        std::set<std::pair<Owner::Kind, std::size_t>> renewed;
        for (std::size_t at = 0; at < handins.size(); ++at) {
            if (!handins[at].isStandIn && !handins[at].attempts[0].added)
                renewed.emplace(owners[at].kind, owners[at].index);
        }
        Allocation allocation(*roster, index, ids);
        for (std::size_t at = 0; at < handins.size(); ++at) {
            const Owner& owner = owners[at];
            if (owner.kind == Owner::Kind::TestStudent) {
                ++trials;
            } else if (owner.kind == Owner::Kind::Student || owner.kind == Owner::Kind::Team) {
                if (!handins[at].isStandIn || !renewed.contains({owner.kind, owner.index}))
                    allocation.add(handins[at], owner);
            } else if (!handins[at].isStandIn) {
                list.students.push_back(
                    unmatched(handins[at], owners[at], ids, roster->gradebook.lms));
            }
        }
        std::ranges::move(allocation.finish(list.notices), std::back_inserter(list.students));
    } else {
        list.students = withoutRoster(handins, ids);
    }
    if (trials > 0) list.notices.emplace_back("The LMS's test student was left out.");
    return list;
}

void assignUniqueKeys(std::vector<Student>& students) {
    // Without regard to case, as the results may be copied to a file system that has none.
    std::unordered_set<std::string> taken;
    std::unordered_map<std::string, int> twins;
    std::vector<std::pair<std::string, std::size_t>> order;
    // Those who handed in come first, so that nobody's absence changes their key.
    for (const bool handedIn : {true, false}) {
        for (std::size_t index = 0; index < students.size(); ++index) {
            Student& student = students[index];
            if (student.attempts.empty() == handedIn) continue;
            const std::string wanted = safeFileName(student.identity.key);
            student.identity.key = wanted;
            while (!taken.insert(foldedName(student.identity.key)).second) {
                student.identity.key = format("{}-{}", wanted, ++twins[wanted] + 1);
                addOnce(student.flags, Doubt{DoubtKind::Namesake});
            }
            order.emplace_back(lowerCase(student.identity.key), index);
        }
    }
    std::ranges::sort(order);
    std::vector<Student> sorted;
    sorted.reserve(students.size());
    for (const auto& [key, index] : order) sorted.push_back(std::move(students[index]));
    students = std::move(sorted);
}

std::optional<std::int64_t> stampOf(const Attempt& attempt) {
    if (attempt.time) return attempt.time->instant().time_since_epoch().count();
    return attempt.upload() > 0 ? std::optional(attempt.upload()) : std::nullopt;
}

void putInOrder(std::vector<Attempt>& attempts) {
    const auto isComparable = [&](const Attempt& attempt) {
        return stampOf(attempt) && attempt.time.has_value() == attempts[0].time.has_value();
    };
    if (std::ranges::all_of(attempts, isComparable))
        std::ranges::stable_sort(attempts, {}, [](const Attempt& attempt) {
            return std::pair(stampOf(attempt), attempt.upload());
        });
}

std::string idOf(const Attempt& attempt) {
    const auto stamp = stampOf(attempt);
    return attempt.hash.substr(0, hashDigitsInId) +
           (stamp ? format("-{}", *stamp) : format("r{}", attempt.arrival));
}

std::optional<std::size_t> findAttempt(const std::vector<Attempt>& attempts,
                                       const std::string& id) {
    std::optional<std::size_t> alike;
    for (std::size_t number = 1; number <= attempts.size(); ++number) {
        const Attempt& attempt = attempts[number - 1];
        if (attempt.origin == Origin::Instructor) continue;
        if (idOf(attempt) == id) return number;
        const bool areBothDated = stampOf(attempt) && contains(id, "-");
        if (!alike && !areBothDated && id.starts_with(attempt.hash.substr(0, hashDigitsInId)))
            alike = number;
    }
    return alike;
}

}  // namespace assay
