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

/// Who may hand in to an inbox, and how it is reached.
struct Register {
    static constexpr const char* fileName = "assay-inbox.json";
    static constexpr int currentFormat = 1;

    int format = currentFormat;
    Strings problems;  ///< their ids, so that another assignment is not served here by mistake
    int port = 0;
    std::string instructorToken;
    std::vector<Account> accounts;
    bool ignoresRosterTeams = false;  ///< it was served with `--groups` or `--individual`

    void describe(auto& field) {
        field("format", format);
        field("problems", problems);
        field("port", port);
        field("instructor_token", instructorToken);
        field("students", accounts);
        field.ifSet("ignores_roster_teams", ignoresRosterTeams);
    }
};

/// The folder in which `assay serve` keeps hand-ins, as far as it is held in memory.
class Inbox {
public:
    static bool isAt(const fs::path& folder) { return fs::exists(folder / Register::fileName); }
    /// The file that names the output folder whose marks its students are shown.
    static fs::path resultsNote(const fs::path& folder) { return folder / "results-folder.txt"; }

    /// Empty if the folder is no inbox yet. A damaged file is an InputError.
    explicit Inbox(const fs::path& folder);

    const fs::path& folder() const { return folder_; }
    const Register& registered() const { return register_; }
    /// In memory only. Accounts may be added at the end, but none is removed.
    void setRegister(Register changed);
    /// Notes where it is, which must be on disk already.
    void add(const Receipt& receipt);

    /// Null if nobody has that key.
    const Account* find(const std::string& key) const;
    /// The keys of the student's team as it is now, theirs included; none if they work alone.
    Strings teamOf(const Account& account) const;
    /// Whether all for whom it was handed in, and who are still enrolled, are in this team now.
    bool isOfTeam(const Receipt& receipt, const Account& account) const;
    /// The earliest first: those handed in by or for them, and those of their team-mates that no
    /// other student has a part in. They are read from the disk.
    Receipts attemptsOf(const Account& account) const;

private:
    struct Filed {
        std::int64_t microseconds;
        std::size_t sender;  ///< a position in the register

        auto operator<=>(const Filed&) const = default;
    };

    std::string_view keyAt(std::size_t at) const { return register_.accounts[at].identity.key; }
    std::size_t positionOf(const Account* own) const { return own - register_.accounts.data(); }

    fs::path folder_;
    Register register_;
    std::vector<std::size_t> byKey_;  ///< the accounts' positions, sorted by their keys
    std::unordered_map<std::string, Strings> teams_;
    std::vector<std::vector<Filed>> filed_;  ///< for each account, the uploads that are for it
};

}  // namespace assay
