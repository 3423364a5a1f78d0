#include "course/inbox/receipts.hpp"

#include <numeric>

#include "course/roster/names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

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

void refuseInboxFile(const fs::path& file) {
    throw InputError(file.string() + ": is damaged or out of place; restore it from a backup");
}

void ReceiptIndex::setAccounts(const std::vector<Account>& accounts) {
    entries_.resize(accounts.size());
    teams_.clear();
    for (std::size_t at = 0; at < accounts.size(); ++at) {
        const Account& account = accounts[at];
        entries_[at].key = account.identity.key;
        entries_[at].isEnrolled = account.isEnrolled;
        if (account.isEnrolled && !account.team.empty())
            teams_[teamKeyOf(account.team)].push_back(at);
    }
    byKey_.resize(accounts.size());
    std::iota(byKey_.begin(), byKey_.end(), 0);
    std::ranges::stable_sort(byKey_, {},
                             [this](std::size_t at) { return std::string_view(entries_[at].key); });
}

void ReceiptIndex::addStored() {
    for (const fs::path& sender : foldersIn(inbox_ / "attempts")) {
        for (const fs::path& attempt : foldersIn(sender)) {
            const Receipt receipt = readReceipt(inbox_, attempt);
            if (!positionOf(receipt.sender)) refuseInboxFile(attempt / Receipt::fileName);
            add(receipt);
        }
    }
}

void ReceiptIndex::add(const Receipt& receipt) {
    const Upload upload{receipt.microseconds, positionOf(receipt.sender).value()};
    for (const std::string& key : receipt.team.empty() ? Strings{receipt.sender} : receipt.team) {
        if (const auto member = positionOf(key)) entries_[*member].uploads.push_back(upload);
    }
}

std::optional<std::size_t> ReceiptIndex::positionOf(const std::string& key) const {
    const auto found = std::ranges::partition_point(
        byKey_, [&](std::size_t at) { return entries_[at].key < key; });
    if (found == byKey_.end() || entries_[*found].key != key) return std::nullopt;
    return *found;
}

Strings ReceiptIndex::enrolledKeys() const {
    Strings keys;
    for (const Entry& entry : entries_) {
        if (entry.isEnrolled) keys.push_back(entry.key);
    }
    return keys;
}

Strings ReceiptIndex::teamOf(const Account& account) const {
    Strings keys;
    if (!account.isEnrolled || account.team.empty()) return keys;
    for (const std::size_t member : teams_.at(teamKeyOf(account.team)))
        keys.push_back(entries_[member].key);
    return keys;
}

bool ReceiptIndex::isOfTeam(const Receipt& receipt, const Account& account) const {
    const Strings team = teamOf(account);
    return std::ranges::all_of(receipt.team, [&](const std::string& key) {
        return key == account.identity.key || has(team, key) || !positionOf(key) ||
               !entryOf(key).isEnrolled;
    });
}

Receipts ReceiptIndex::attemptsOf(const Account& account) const {
    const std::vector<Upload>& own = entryOf(account.identity.key).uploads;
    std::vector<Upload> all = own;
    for (const std::string& member : teamOf(account)) append(all, entryOf(member).uploads);
    std::ranges::sort(all, {}, [this](const Upload& upload) {
        return std::tie(upload.microseconds, entries_[upload.sender].key);
    });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    Receipts attempts;
    for (const Upload& upload : all) {
        const Receipt place{.sender = entries_[upload.sender].key,
                            .microseconds = upload.microseconds};
        if (!fs::exists(inbox_ / place.folder())) continue;  // The instructor has removed it.
        Receipt receipt = readReceipt(inbox_, inbox_ / place.folder());
        if (has(own, upload) || isOfTeam(receipt, account))
            attempts.push_back(std::make_shared<const Receipt>(std::move(receipt)));
    }
    return attempts;
}

}  // namespace assay
