#include "course/batches.hpp"

#include <set>

#include "course/same_assignment.hpp"
#include "intake/file_names.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using SenderId = std::pair<Lms, std::string>;

std::vector<Attempt> storedAttemptsOf(const Student& student) {
    std::vector<Attempt> attempts = student.attempts;
    std::erase_if(attempts,
                  [](const Attempt& attempt) { return attempt.origin == Origin::Instructor; });
    for (Attempt& attempt : attempts)
        std::erase_if(attempt.files, [](const AttemptFile& file) { return file.kept.empty(); });
    return attempts;
}

// Each sender's attempts once, though every member of a team has them.
std::map<SenderId, std::vector<Attempt>> bySender(const std::vector<Student>& stored,
                                                  const std::set<std::string>& arriving) {
    std::map<SenderId, std::vector<Attempt>> senders;
    for (const Student& student : stored) {
        std::map<SenderId, std::vector<Attempt>> own;
        for (Attempt& attempt : storedAttemptsOf(student)) {
            // Work that matched nobody has come again, perhaps under a corrected name.
            if (student.unmatched &&
                arriving.contains(attempt.hash + attempt.sender.identity.lmsId))
                continue;
            own[{attempt.sender.lms, attempt.sender.label}].push_back(std::move(attempt));
        }
        senders.merge(own);
    }
    return senders;
}

// Moodle's time comes from the worksheet, so a download's attempt has none yet.
bool isSameAttempt(const Attempt& stored, const Attempt& arriving) {
    if (arriving.sender.lms == Lms::Inbox) return stored.upload() == arriving.upload();
    const auto stamp = stampOf(arriving);
    return stamp && stampOf(stored) ? stamp == stampOf(stored) : stored.hash == arriving.hash;
}

// Whether a download that starts with `first` may just have left the stored attempt out.
bool isFromBefore(const Attempt& stored, const Attempt& first) {
    if (!stampOf(stored)) return false;
    // A Moodle download has only the latest files, and no time until the worksheet is read.
    return stampOf(first) ? stampOf(stored) < stampOf(first) : stored.sender.lms == Lms::Moodle;
}

// A download that lacks a dated attempt may be older than the folder, or hold only the latest.
bool outlastsDownload(const Attempt& stored, const Attempt& first) {
    return isFromBefore(stored, first) ||
           (stampOf(stored) && stampOf(first) && !stored.isFromClone());
}

// The ids by which a student is known from run to run. Without a roster, a Moodle number may be a
// team's, so it is labelled as a folder's and not a person's.
Strings lastingIdsOf(const Student& student, Lms ids) {
    const Identity& who = student.identity;
    const bool isPersons = ids != Lms::Moodle || student.listed;
    Strings found = {"key " + who.key, (isPersons ? "lms " : "folder ") + who.lmsId,
                     "id " + who.sisId, "login " + lowerCase(who.login),
                     "email " + lowerCase(who.email)};
    std::erase_if(found, [](const std::string& id) { return id.ends_with(' '); });
    return found;
}

bool mayBeOlder(const Attempt& attempt) {
    return has(attempt.flags, Doubt{DoubtKind::MayBeOlderWork});
}

std::vector<Attempt> joined(std::vector<Attempt> stored, std::vector<Attempt> arriving,
                            Batch batch) {
    const auto isAgain = [&](const Attempt& attempt) {
        return std::ranges::any_of(
            arriving, [&](const Attempt& each) { return isSameAttempt(attempt, each); });
    };
    const auto stays = [&](const Attempt& attempt) {
        return batch == Batch::Added || attempt.added || isAgain(attempt) ||
               outlastsDownload(attempt, arriving[0]);
    };
    std::erase_if(stored, std::not_fn(stays));
    for (Attempt& attempt : stored) {
        if (batch == Batch::Added || attempt.added || isAgain(attempt)) continue;
        // An attempt that was flagged as not in the download keeps that flag when later ones
        // arrive.
        const Doubt lacked{DoubtKind::AttemptNotInDownload};
        if (!has(attempt.flags, lacked))
            addOnce(attempt.flags,
                    isFromBefore(attempt, arriving[0]) ? Doubt{DoubtKind::KeptAttempt} : lacked);
    }
    for (Attempt& attempt : arriving) {
        // A copy of replaced work may be a return to it, if a worksheet or its commits date it.
        const auto replaces = [&](const Attempt& each) {
            return !stampOf(attempt) && (batch == Batch::Added || (each.time && !each.added));
        };
        const auto latest = std::find_if(stored.rbegin(), stored.rend(), replaces);
        const auto same =
            std::find_if(latest == stored.rend() ? stored.begin() : latest.base() - 1, stored.end(),
                         [&](const Attempt& each) { return isSameAttempt(each, attempt); });
        if (same == stored.end()) {
            stored.push_back(std::move(attempt));
            continue;
        }
        // A copy of a clone's files does not take away their date.
        if (batch == Batch::Added && attempt.clone.empty() &&
            (same->isFromClone() || same->hasUnreadHistory))
            continue;
        attempt.added = same->added && batch == Batch::Added;
        attempt.arrival = same->arrival;
        attempt.arrivedLate = same->arrivedLate;
        if (batch == Batch::Added && mayBeOlder(*same))
            attempt.flags.push_back({DoubtKind::MayBeOlderWork});
        if (attempt.sender.lms == Lms::Moodle) attempt.time = same->time;
        *same = std::move(attempt);
    }
    putInOrder(stored);
    return stored;
}

unsigned nextArrival(const std::vector<Student>& stored, Batch batch) {
    unsigned last = 0;
    for (const Student& student : stored) {
        for (const Attempt& attempt : student.attempts) last = std::max(last, attempt.arrival);
    }
    return batch == Batch::Added || last > 0 ? last + 1 : 0;
}

// The positions of each sender's attempts, for those with several whose last has no date.
std::vector<std::vector<std::size_t>> undatedResubmissions(const std::vector<Attempt>& attempts) {
    std::map<SenderId, std::vector<std::size_t>> senders;
    for (std::size_t at = 0; at < attempts.size(); ++at)
        senders[{attempts[at].sender.lms, attempts[at].sender.label}].push_back(at);
    std::vector<std::vector<std::size_t>> found;
    for (const auto& [sender, own] : senders) {
        if (own.size() > 1 && !stampOf(attempts[own.back()])) found.push_back(own);
    }
    return found;
}

// From 1; 0 if the instructor has chosen none.
std::size_t chosenAttempt(const Student& student, const Manifest& manifest) {
    const std::string& key = student.identity.key;
    const Change* made =
        manifest.marks.of(key).latestIn(Change{.kind = ChangeKind::Attempt}.slot());
    return manifest.overrides.of(key).attempt.value_or(made != nullptr ? made->number : 0);
}

// Drops undated copies of work that was replaced. True if a copy shows that its download is older:
// its work is not the chosen attempt, and was surely replaced.
bool dropCopiesOfReplacedWork(std::vector<Attempt>& attempts, std::size_t chosen) {
    bool isSign = false;
    std::set<std::size_t, std::greater<>> copies;
    for (const std::vector<std::size_t>& own : undatedResubmissions(attempts)) {
        const auto original = std::find_if(own.rbegin() + 1, own.rend(), [&](std::size_t at) {
            return attempts[at].hash == attempts[own.back()].hash;
        });
        if (original == own.rend() || original == own.rbegin() + 1) continue;
        for (auto later = own.rbegin() + 1; later != original; ++later)
            addOnce(attempts[*later].flags, Doubt{DoubtKind::AttemptNotInDownload});
        copies.insert(own.back());
        isSign = isSign || (*original + 1 != chosen && !mayBeOlder(attempts[own.end()[-2]]));
    }
    for (const std::size_t at : copies) attempts.erase(attempts.begin() + at);
    return isSign;
}

}  // namespace

bool overlaps(const std::vector<Handin>& handins, const std::vector<Student>& stored) {
    std::set<std::string> labels;
    for (const Handin& handin : handins) labels.insert(handin.sender.label);
    return std::ranges::any_of(stored, [&](const Student& student) {
        return !student.attempts.empty() && labels.contains(student.attempts[0].sender.label);
    });
}

void joinStoredAttempts(Download& download, const std::vector<Student>& stored, Batch batch,
                        bool keepsEveryone) {
    std::set<std::string> arriving;
    std::set<SenderId> labels;
    const unsigned arrival = nextArrival(stored, batch);
    for (Handin& handin : download.handins) {
        labels.insert({handin.sender.lms, handin.sender.label});
        for (Attempt& attempt : handin.attempts) {
            attempt.added = batch == Batch::Added;
            attempt.arrival = arrival;
            arriving.insert(attempt.hash + attempt.sender.identity.lmsId);
        }
    }
    auto senders = bySender(stored, arriving);
    // ann.zip may come back as ann/, which has the same key.
    std::map<SenderId, SenderId> byKey;
    for (const auto& [id, attempts] : senders) {
        if (!labels.contains(id))
            byKey[{id.first, safeFileName(attempts[0].sender.identity.key)}] = id;
    }
    for (Handin& handin : download.handins) {
        auto earlier = senders.find({handin.sender.lms, handin.sender.label});
        const auto renamed =
            byKey.find({handin.sender.lms, safeFileName(handin.sender.identity.key)});
        if (earlier == senders.end() && renamed != byKey.end())
            earlier = senders.find(renamed->second);
        if (earlier == senders.end()) continue;
        // Without a receipt, Blackboard's login is a guess, which a small batch makes worse.
        if (batch == Batch::Added && handin.sender.naming == Naming::AfterTitle)
            handin.sender.identity = earlier->second[0].sender.identity;
        handin.attempts = joined(std::move(earlier->second), std::move(handin.attempts), batch);
        for (Attempt& attempt : handin.attempts) attempt.sender = handin.sender;
        senders.erase(earlier);
    }
    // An LMS's names stay the same, but a folder that has gone from among the others may have been
    // renamed, or deleted on purpose.
    const bool isAnotherBatch = !overlaps(download.handins, stored);
    std::vector<Handin> kept;
    for (const Student& student : stored) {
        const bool hasAdded = std::ranges::any_of(student.attempts, &Attempt::added);
        for (const Attempt& attempt : student.attempts) {
            auto earlier = senders.extract({attempt.sender.lms, attempt.sender.label});
            if (!earlier) continue;
            Handin handin{attempt.sender, std::move(earlier.mapped())};
            if (batch == Batch::Whole && std::ranges::none_of(handin.attempts, &Attempt::added)) {
                if (!keepsEveryone) {
                    if (attempt.sender.lms == Lms::None && !isAnotherBatch && !hasAdded) continue;
                    // Work that matched nobody must go on holding back the zeros.
                    handin.isStandIn = student.listed || !student.unmatched;
                    handin.attempts[0].added = !handin.isStandIn;
                }
                addOnce(handin.attempts.back().flags, Doubt{DoubtKind::KeptWork});
            }
            kept.push_back(std::move(handin));
        }
    }
    append(download.handins, kept);
}

void doubtOlderDownload(std::vector<Student>& students, const std::vector<Student>& stored,
                        Batch batch, const Manifest& manifest) {
    const unsigned arrival = nextArrival(stored, batch);
    bool seemsOlder = false;
    std::vector<Attempt*> overtaking;
    for (Student& student : students) {
        seemsOlder |= dropCopiesOfReplacedWork(student.attempts, chosenAttempt(student, manifest));
        for (const std::vector<std::size_t>& own : undatedResubmissions(student.attempts)) {
            Attempt& added = student.attempts[own.back()];
            if (added.arrival != arrival || student.attempts[own.end()[-2]].arrival == arrival)
                continue;
            overtaking.push_back(&added);
            seemsOlder |= has(manifest.replaced, contentOf(student, added.hash));
        }
    }
    if (!seemsOlder || batch != Batch::Added) return;
    for (Attempt* attempt : overtaking) addOnce(attempt->flags, Doubt{DoubtKind::MayBeOlderWork});
}

void noteLateArrivals(const std::vector<Attempt*>& arriving, const std::vector<Student>& stored,
                      Batch batch) {
    std::set<std::string> labels;
    for (const Attempt* attempt : arriving) labels.insert(attempt->sender.label);
    // By label and hash. A hand-in that has gone from the download may be back under a new name.
    std::map<std::string, std::set<std::string>> known;
    std::set<std::string> renamed;
    for (const Student& student : stored) {
        for (const Attempt& attempt : student.attempts) {
            std::set<std::string>& own = known[attempt.sender.label];
            if (attempt.arrivedLate) continue;
            own.insert(attempt.hash);
            if (batch == Batch::Whole && !labels.contains(attempt.sender.label))
                renamed.insert(attempt.hash);
        }
    }
    for (Attempt* attempt : arriving) {
        const auto own = known.find(attempt->sender.label);
        if (!stampOf(*attempt) &&
            !(own != known.end() ? own->second : renamed).contains(attempt->hash))
            attempt->arrivedLate = true;
    }
}

void keepEarlierWork(std::vector<Student>& students, const std::vector<Student>& stored) {
    std::set<std::string> present, hashes, heldByListed;
    for (const Student& student : students) {
        for (const Attempt& attempt : student.attempts) {
            present.insert(attempt.sender.label);
            hashes.insert(attempt.hash);
            if (student.listed) heldByListed.insert(attempt.sender.label);
        }
    }
    // By any detail that is one student's alone, as the roster may be new or exported again.
    std::unordered_map<std::string, const Student*> byDetail;
    const auto detailsOf = [](const Student& student) {
        const Identity& who = student.identity;
        return Strings{"lms " + who.lmsId, "id " + who.sisId, "login " + lowerCase(who.login),
                       "email " + lowerCase(who.email), "key " + student.listedKey()};
    };
    // A student's `LeftTeam` doubt stands until they have work again.
    const auto teamLeftBy = [](const Student& student) {
        return student.attempts.empty() ? findBy(student.doubts, &Doubt::kind, DoubtKind::LeftTeam)
                                        : nullptr;
    };
    bool isSameBatch = false;
    for (const Student& student : stored) {
        const auto isPresent = [&](const Attempt& attempt) {
            return present.contains(attempt.sender.label);
        };
        isSameBatch = isSameBatch || std::ranges::any_of(student.attempts, isPresent);
        // Work that is in this download has been given to whomever it now belongs to.
        if ((storedAttemptsOf(student).empty() && teamLeftBy(student) == nullptr) ||
            (student.team.empty() && std::ranges::any_of(student.attempts, isPresent)))
            continue;
        for (const std::string& detail : detailsOf(student)) {
            if (!detail.ends_with(' ') && !byDetail.emplace(detail, &student).second)
                byDetail[detail] = nullptr;
        }
    }
    for (Student& student : students) {
        if (!student.attempts.empty() || byDetail.empty()) continue;
        for (const std::string& detail : detailsOf(student)) {
            const auto found = byDetail.find(detail);
            if (found == byDetail.end() || found->second == nullptr) continue;
            const Student& earlier = *found->second;
            if (const Doubt* left = teamLeftBy(earlier)) {
                addOnce(student.doubts, *left);
                break;
            }
            if (earlier.team != student.team && !earlier.team.empty()) {
                addOnce(student.doubts, Doubt{DoubtKind::LeftTeam, {earlier.team}});
                break;
            }
            student.identity.key = earlier.identity.key;
            student.attempts = storedAttemptsOf(earlier);
            student.teamDiffers = earlier.teamDiffers;
            student.unmatched = earlier.unmatched && earlier.listed;
            student.doubts.clear();
            student.flags.push_back({DoubtKind::KeptWork});
            // Its sender has left the team, and may never have belonged in it.
            if (std::ranges::any_of(student.attempts, [&](const Attempt& attempt) {
                    return heldByListed.contains(attempt.sender.label);
                }))
                student.doubts.push_back({DoubtKind::TeamChanged});
            // A folder may have been renamed because it had the wrong name on it.
            const Attempt& last = student.attempts.back();
            if (isSameBatch && last.sender.lms == Lms::None && hashes.contains(last.hash))
                student.doubts.push_back({DoubtKind::FilesChangedOwner});
            break;
        }
    }
}

void noteFormerKeys(std::vector<Student>& students, const std::vector<Student>& stored, Lms ids) {
    std::unordered_map<std::string, Student*> byId;
    for (Student& student : students) {
        for (const std::string& id : lastingIdsOf(student, ids)) {
            if (!byId.emplace(id, &student).second) byId[id] = nullptr;
        }
    }
    for (const Student& earlier : stored) {
        for (const std::string& id : lastingIdsOf(earlier, ids)) {
            const auto found = byId.find(id);
            if (found == byId.end() || found->second == nullptr) continue;
            Student& student = *found->second;
            const std::string &was = earlier.identity.sisId, &is = student.identity.sisId;
            if (!was.empty() && !is.empty() && was != is && !id.starts_with("key ")) continue;
            Strings keys = {earlier.identity.key};
            append(keys, earlier.formerKeys);
            for (const std::string& key : keys) {
                if (!byId.contains("key " + key)) addOnce(student.formerKeys, key);
            }
            break;
        }
    }
}

std::vector<Attempt> attemptsLeftOut(const Student& student, const Student& stored) {
    std::vector<Attempt> attempts = storedAttemptsOf(stored);
    std::erase_if(attempts, [&](const Attempt& attempt) {
        const auto isBySender = [&](const Attempt& each) {
            return each.sender.lms == attempt.sender.lms &&
                   each.sender.label == attempt.sender.label;
        };
        const auto isAgain = [&](const Attempt& each) { return isSameAttempt(attempt, each); };
        const auto first = std::ranges::find_if(student.attempts, isBySender);
        // A clone and an inbox have all their attempts each time.
        return first == student.attempts.end() || attempt.isFromClone() ||
               attempt.sender.lms == Lms::Inbox || !outlastsDownload(attempt, *first) ||
               std::ranges::any_of(student.attempts, isAgain);
    });
    for (Attempt& attempt : attempts) addOnce(attempt.flags, Doubt{DoubtKind::KeptAttempt});
    return attempts;
}

void keepTeams(const Roster& earlier, Roster& roster) {
    const auto hasGroup = [](const RosterEntry& entry) { return !entry.group.empty(); };
    if (earlier.grouping != Grouping::Teams || std::ranges::any_of(roster.students, hasGroup))
        return;
    std::unordered_map<std::string, std::string> groups;
    for (const RosterEntry& entry : earlier.students) groups[entry.identity.key] = entry.group;
    for (RosterEntry& entry : roster.students) entry.group = groups[entry.identity.key];
    roster.grouping = Grouping::Teams;
}

std::optional<Roster> storedRoster(const Manifest& manifest, const std::vector<Student>& stored) {
    std::optional<Roster> roster = manifest.roster;
    if (!roster) return roster;
    roster->gradebook = manifest.gradebook;
    for (const Student& student : stored) {
        if (student.listed) roster->students.push_back(*student.listed);
    }
    return roster;
}

}  // namespace assay
