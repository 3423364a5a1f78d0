#include "course/inbox/inbox.hpp"

#include <numeric>
#include <set>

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

Receipt readReceipt(const fs::path& inbox, const fs::path& attempt) {
    const fs::path path = attempt / Receipt::fileName;
    const auto receipt = json::read<Receipt>(readIfPresent(path).value_or(""));
    if (!receipt || !receipt->time.offset || inbox / receipt->folder() != attempt)
        refuseInboxFile(path);
    return *receipt;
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
            const Receipt receipt = readReceipt(folder, attempt);
            if (find(receipt.sender) == nullptr) refuseInboxFile(attempt / Receipt::fileName);
            add(receipt);
        }
    }
}

void Inbox::setRegister(Register changed) {
    register_ = std::move(changed);
    filed_.resize(register_.accounts.size());
    byKey_.resize(register_.accounts.size());
    std::iota(byKey_.begin(), byKey_.end(), 0);
    std::ranges::stable_sort(byKey_, {}, [this](std::size_t at) { return keyAt(at); });
    teams_.clear();
    for (const Account& account : register_.accounts) {
        if (account.isEnrolled && !account.team.empty())
            teams_[teamKeyOf(account.team)].push_back(account.identity.key);
    }
}

void Inbox::add(const Receipt& receipt) {
    const Filed filed{receipt.microseconds, positionOf(find(receipt.sender))};
    for (const std::string& key : receipt.team.empty() ? Strings{receipt.sender} : receipt.team) {
        if (const Account* member = find(key)) filed_[positionOf(member)].push_back(filed);
    }
}

const Account* Inbox::find(const std::string& key) const {
    const auto found = std::ranges::lower_bound(byKey_, std::string_view(key), {},
                                                [this](std::size_t at) { return keyAt(at); });
    return found == byKey_.end() || keyAt(*found) != key ? nullptr : &register_.accounts[*found];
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
    const std::vector<Filed>& own = filed_[positionOf(find(account.identity.key))];
    std::set<Filed> all(own.begin(), own.end());
    for (const std::string& member : teamOf(account)) {
        const std::vector<Filed>& theirs = filed_[positionOf(find(member))];
        all.insert(theirs.begin(), theirs.end());
    }
    Receipts attempts;
    for (const Filed& filed : all) {
        const Receipt place{.sender = std::string(keyAt(filed.sender)),
                            .microseconds = filed.microseconds};
        Receipt receipt = readReceipt(folder_, folder_ / place.folder());
        if (has(own, filed) || isOfTeam(receipt, account))
            attempts.push_back(std::make_shared<const Receipt>(std::move(receipt)));
    }
    std::ranges::sort(attempts, [](const auto& left, const auto& right) {
        return std::tie(left->microseconds, left->sender) <
               std::tie(right->microseconds, right->sender);
    });
    return attempts;
}

}  // namespace assay
