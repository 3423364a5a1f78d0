#include "course/inbox/inbox.hpp"

#include "course/roster/names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

[[noreturn]] void refuseInboxFile(const fs::path& file) {
    throw InputError(file.string() + ": is damaged or out of place; restore it from a backup");
}

std::vector<fs::path> foldersIn(const fs::path& parent) {
    std::vector<fs::path> folders;
    for (const auto& entry :
         fs::exists(parent) ? fs::directory_iterator(parent) : fs::directory_iterator()) {
        if (entry.is_directory()) folders.push_back(entry.path());
    }
    return folders;
}

}  // namespace

fs::path Receipt::folder() const {
    const std::string utc = toString({std::chrono::seconds(microseconds / 1'000'000)});
    return fs::path("attempts") / sender /
           format("{}.{:06}Z", replaceAll(replaceAll(utc, ":", ""), " ", "T"),
                  microseconds % 1'000'000);
}

Inbox::Inbox(const fs::path& folder) : folder_(fs::absolute(folder)) {
    if (!isAt(folder)) return;
    const fs::path file = folder / Register::fileName;
    const auto stored = json::read<Register>(readFile(file));
    if (stored && stored->format > Register::currentFormat)
        throw InputError(file.string() + ": was written by a newer Assay; use that one");
    if (!stored || stored->instructorToken.empty()) refuseInboxFile(file);
    setRegister(*stored);
    for (const fs::path& sender : foldersIn(folder / "attempts")) {
        for (const fs::path& attempt : foldersIn(sender)) {
            const fs::path path = attempt / Receipt::fileName;
            const auto receipt = json::read<Receipt>(readIfPresent(path).value_or(""));
            if (!receipt || !receipt->time.offset || folder / receipt->folder() != attempt ||
                find(receipt->sender) == nullptr)
                refuseInboxFile(path);
            add(*receipt);
        }
    }
}

void Inbox::setRegister(Register changed) {
    register_ = std::move(changed);
    accounts_.clear();
    teams_.clear();
    for (const Account& account : register_.accounts) {
        accounts_.emplace(account.identity.key, &account - register_.accounts.data());
        if (account.isEnrolled && !account.team.empty())
            teams_[teamKeyOf(account.team)].push_back(account.identity.key);
    }
}

void Inbox::add(Receipt receipt) {
    const auto shared = std::make_shared<const Receipt>(std::move(receipt));
    for (const std::string& key : shared->team.empty() ? Strings{shared->sender} : shared->team)
        receipts_[key].push_back(shared);
}

const Account* Inbox::find(const std::string& key) const {
    const auto found = accounts_.find(key);
    return found == accounts_.end() ? nullptr : &register_.accounts[found->second];
}

Strings Inbox::teamOf(const Account& account) const {
    return account.isEnrolled && !account.team.empty() ? teams_.at(teamKeyOf(account.team))
                                                       : Strings();
}

bool Inbox::isOfTeam(const Receipt& receipt, const Account& account) const {
    const Strings team = teamOf(account);
    return std::ranges::all_of(receipt.team, [&](const std::string& key) {
        const Account* member = find(key);
        return key == account.identity.key || has(team, key) || member == nullptr ||
               !member->isEnrolled;
    });
}

Receipts Inbox::attemptsOf(const Account& account) const {
    Strings members = teamOf(account);
    addOnce(members, account.identity.key);
    Receipts attempts;
    for (const std::string& member : members) {
        const auto found = receipts_.find(member);
        if (found == receipts_.end()) continue;
        for (const auto& receipt : found->second) {
            if (member == account.identity.key || isOfTeam(*receipt, account))
                attempts.push_back(receipt);
        }
    }
    std::ranges::sort(attempts, [](const auto& left, const auto& right) {
        return std::tie(left->microseconds, left->sender) <
               std::tie(right->microseconds, right->sender);
    });
    attempts.erase(std::unique(attempts.begin(), attempts.end()), attempts.end());
    return attempts;
}

}  // namespace assay
