#pragma once

#include <memory>
#include <unordered_map>

#include "course/inbox/accounts.hpp"

namespace assay {

/// What an inbox keeps beside the files of one upload. It never changes.
struct Receipt {
    static constexpr const char* fileName = "assay-receipt.json";

    std::string sender;  ///< an account's key
    Strings team;        ///< the keys of the sender's team at that time, if they had one
    Timestamp time;
    std::int64_t microseconds = 0;  ///< since 1970, to order the uploads of one second
    std::string hash;               ///< as an attempt's
    std::size_t weight = 0;         ///< the bytes that it takes of its sender's storage

    /// Within the inbox.
    fs::path folder() const;

    void describe(auto& field) {
        field("student", sender);
        field.ifSet("team", team);
        std::optional<Timestamp> written = time;
        describeTime(field, "time", written);
        time = written.value_or(time);
        field("microseconds", microseconds);
        field("hash", hash);
        field("weight", weight);
    }
};

using Receipts = std::vector<std::shared_ptr<const Receipt>>;

/// Where an inbox's receipts are, and whose. It takes little memory, as they stay on disk.
class ReceiptIndex {
public:
    explicit ReceiptIndex(const fs::path& inbox) : inbox_(fs::absolute(inbox)) {}

    const fs::path& inbox() const { return inbox_; }
    /// Accounts may be added at the end, but none is removed.
    void setAccounts(const std::vector<Account>& accounts);
    /// Adds all that are on disk. A damaged one is an InputError.
    void addStored();
    /// It must be on disk already.
    void add(const Receipt& receipt);

    /// Among the accounts; empty if nobody has that key.
    std::optional<std::size_t> positionOf(const std::string& key) const;
    Strings enrolledKeys() const;
    /// The keys of the student's team as it is now, theirs included; none if they work alone.
    Strings teamOf(const Account& account) const;
    /// Whether all for whom it was handed in, and who are still enrolled, are in this team now.
    bool isOfTeam(const Receipt& receipt, const Account& account) const;
    /// The earliest first: those handed in by or for them, and those of their team-mates that no
    /// other student has a part in.
    Receipts attemptsOf(const Account& account) const;

private:
    struct Upload {
        std::int64_t microseconds;
        std::size_t sender;  ///< their position

        bool operator==(const Upload&) const = default;
    };
    struct Entry {
        std::string key;
        bool isEnrolled = false;
        std::vector<Upload> uploads;  ///< those that are for them
    };

    const Entry& entryOf(const std::string& key) const { return entries_[positionOf(key).value()]; }

    fs::path inbox_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> byKey_;  ///< positions, sorted by key
    std::unordered_map<std::string, std::vector<std::uint32_t>> teams_;
};

/// Throws the InputError for a file of an inbox that is not as it was written.
[[noreturn]] void refuseInboxFile(const fs::path& file);

}  // namespace assay
