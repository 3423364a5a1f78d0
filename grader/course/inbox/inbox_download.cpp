#include "course/inbox/inbox_download.hpp"

#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Whether another member had other work, and neither handed in for the other.
bool wasMadeApart(const Receipt& one, const Receipts& attempts) {
    const auto isFor = [](const Receipt& receipt, const std::string& student) {
        return receipt.sender == student || has(receipt.team, student);
    };
    return std::ranges::any_of(attempts, [&](const auto& other) {
        return !isFor(one, other->sender) && !isFor(*other, one.sender) && other->hash != one.hash;
    });
}

Sharing sharingOf(const Inbox& inbox, const Receipt& receipt, const Account& account,
                  const Receipts& attempts) {
    if (!inbox.receipts().isOfTeam(receipt, account)) return Sharing::FormerTeam;
    if (inbox.receipts().teamOf(account).size() < 2) return Sharing::Own;
    return wasMadeApart(receipt, attempts) ? Sharing::Apart : Sharing::Team;
}

// Any deeper, it could be a file that a student handed in.
bool isInboxFile(const std::string& path, const std::vector<StoredFile>& files) {
    const auto depth = std::ranges::count(path, '/');
    if (baseName(path) == Receipt::fileName) return depth <= 2 && folderOf(path).ends_with('Z');
    return baseName(path) == Register::fileName && depth <= 1 &&
           findBy(files, &StoredFile::path, cleanPath(folderOf(path) + "/links.csv")) != nullptr;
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
        const Receipts attempts = inbox.receipts().attemptsOf(account);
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
            attempt.sharing = sharingOf(inbox, *receipt, account, attempts);
            if (receipt->sender != key) {
                const Identity& mate = inbox.find(receipt->sender)->identity;
                attempt.notes.push_back(
                    format("Handed in by {}.", mate.name.empty() ? mate.key : mate.name));
            }
        }
        if (!handin.attempts.empty()) download.handins.push_back(std::move(handin));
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

bool giveTeams(Roster& roster, Inbox& inbox) {
    Register changed = inbox.registered();
    std::vector<Account>& accounts = changed.accounts;
    bool differs = false;
    for (RosterEntry& entry : roster.students) {
        const Account* known = inbox.find(entry.account);
        if (entry.group == (known != nullptr && known->isEnrolled ? known->team : "")) continue;
        differs = true;
        if (known == nullptr) {
            entry.account = safeFileName(entry.identity.key);
            while (inbox.find(entry.account) != nullptr) entry.account += "-2";
            accounts.push_back({entry.identity});
            accounts.back().identity.key = entry.account;
        }
        Account& account = known == nullptr ? accounts.back()
                                            : accounts[known - inbox.registered().accounts.data()];
        account.team = entry.group;
        account.isEnrolled = true;
    }
    inbox.setRegister(std::move(changed));
    return differs;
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
        if (isInboxFile(file.path, files))
            throw InputError(format(
                "{}: holds an inbox of `assay serve`, or part of one; name the folder that has {} "
                "in it, unpacked",
                source.string(), Register::fileName));
    }
}

}  // namespace assay
