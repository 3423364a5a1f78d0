#include "course/inbox/inbox_download.hpp"

#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Whether members worked apart, and have not handed in together since.
bool joinsSeparateWork(const Receipts& attempts) {
    const auto isFor = [](const Receipt& receipt, const std::string& student) {
        return receipt.sender == student || has(receipt.team, student);
    };
    return std::ranges::any_of(attempts, [&](const auto& earlier) {
        return !isFor(*attempts.back(), earlier->sender) &&
               !isFor(*earlier, attempts.back()->sender) && earlier->hash != attempts.back()->hash;
    });
}

}  // namespace

Attempt attemptIn(const fs::path& inbox, const Receipt& receipt) {
    Attempt attempt{.sender = {Lms::Inbox}, .time = receipt.time, .hash = receipt.hash};
    for (StoredFile& file : listFolder(inbox / receipt.folder() / "files", SIZE_MAX)) {
        file.upload = receipt.microseconds;
        attempt.files.push_back({std::move(file)});
    }
    return attempt;
}

Download downloadOf(const Inbox& inbox) {
    Download download{Lms::Inbox};
    for (const Account& account : inbox.registered().accounts) {
        const std::string& key = account.identity.key;
        Handin handin{{Lms::Inbox, key, account.identity, Naming::Person}};
        const bool isInTeam = inbox.teamOf(account).size() > 1;
        const Receipts attempts = inbox.attemptsOf(account);
        for (const auto& receipt : attempts) {
            // A team's work stays with the team when a member leaves the class.
            const auto stays = [&](const std::string& member) {
                const Account* mate = inbox.find(member);
                return mate != nullptr && mate->isEnrolled;
            };
            if (!account.isEnrolled && std::ranges::any_of(receipt->team, stays)) continue;
            Attempt& attempt = handin.attempts.emplace_back(attemptIn(inbox.folder(), *receipt));
            if (hashOfFiles(attempt.files) != receipt->hash)
                throw InputError(format(
                    "{}: its files have changed since they were handed in; restore them, and give "
                    "corrected ones with `submission` in the overrides",
                    (inbox.folder() / receipt->folder()).string()));
            attempt.sender = handin.sender;
            attempt.sharing = !inbox.isOfTeam(*receipt, account) ? Sharing::FormerTeam
                              : isInTeam                         ? Sharing::Team
                                                                 : Sharing::Own;
            if (receipt->sender != key) {
                const Identity& mate = inbox.find(receipt->sender)->identity;
                attempt.notes.push_back(
                    format("Handed in by {}.", mate.name.empty() ? mate.key : mate.name));
            }
        }
        if (handin.attempts.empty()) continue;
        if (isInTeam && joinsSeparateWork(attempts))
            handin.attempts.back().sharing = Sharing::FormerTeam;
        download.handins.push_back(std::move(handin));
    }
    return download;
}

void dropReassignedAttempts(const Download& download, std::vector<Student>& stored) {
    std::map<std::int64_t, Strings> holders;
    for (const Handin& handin : download.handins) {
        for (const Attempt& attempt : handin.attempts)
            holders[attempt.upload()].push_back(handin.sender.label);
    }
    for (Student& student : stored) {
        std::erase_if(student.attempts, [&](const Attempt& attempt) {
            const auto found = holders.find(attempt.upload());
            return attempt.sender.lms == Lms::Inbox && found != holders.end() &&
                   !has(found->second, attempt.sender.label);
        });
    }
}

Roster rosterOf(const Inbox& inbox) {
    Roster roster;
    for (const Account& account : inbox.registered().accounts) {
        if (account.isEnrolled)
            roster.students.push_back(
                {.identity = account.identity, .record = {.extension = account.extension}});
    }
    return roster;
}

void claimAccounts(const Inbox& inbox, Roster& roster) {
    const std::vector<Account>& accounts = inbox.registered().accounts;
    std::vector<Identity> people;
    people.reserve(roster.students.size());
    for (const RosterEntry& entry : roster.students) people.push_back(entry.identity);
    const auto owned = matchAccounts(accounts, people);
    for (std::size_t person = 0; person < people.size(); ++person) {
        const std::optional<std::size_t>& own = owned[person];
        if (!own) continue;
        RosterEntry& entry = roster.students[person];
        entry.account = entry.identity.key = accounts[*own].identity.key;
        if (!entry.record.extension) entry.record.extension = accounts[*own].extension;
    }
}

void takeTeams(const Inbox& inbox, Roster& roster) {
    roster.grouping = Grouping::Teams;
    for (RosterEntry& entry : roster.students) {
        const Account* account = inbox.find(entry.account);
        entry.group = account != nullptr && account->isEnrolled ? account->team : "";
    }
}

void refusePartOfInbox(const fs::path& source, const std::vector<StoredFile>& files) {
    for (const StoredFile& file : files) {
        // Any deeper, it could be a file that a student handed in.
        const std::string name = baseName(file.path);
        const auto depth = std::ranges::count(file.path, '/');
        const bool isOurs =
            (name == Register::fileName && depth <= 1) || (name == Receipt::fileName && depth <= 2);
        if (isOurs && (name == Receipt::fileName
                           ? folderOf(file.path).ends_with('Z')
                           : findBy(files, &StoredFile::path,
                                    cleanPath(folderOf(file.path) + "/links.csv")) != nullptr))
            throw InputError(format(
                "{}: holds an inbox of `assay serve`, or part of one; name the folder that has {} "
                "in it, unpacked",
                source.string(), Register::fileName));
    }
}

}  // namespace assay
