#pragma once

#include "course/inbox/receipts.hpp"

namespace assay {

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

    const fs::path& folder() const { return receipts_.inbox(); }
    const Register& registered() const { return register_; }
    const ReceiptIndex& receipts() const { return receipts_; }
    /// In memory only.
    void setRegister(Register changed);

    /// Null if nobody has that key.
    const Account* find(const std::string& key) const;

private:
    Register register_;
    ReceiptIndex receipts_;
};

}  // namespace assay
