#pragma once

#include <mutex>
#include <shared_mutex>

#include "course/inbox/inbox.hpp"
#include "serve/account_file.hpp"
#include "serve/serve_options.hpp"

namespace assay {

/// Whom a link lets in.
struct LinkHolder {
    std::string student;  ///< their key; empty for the instructor
};

/// A student's account and attempts at one moment.
struct StudentEntry {
    Account account;
    Strings team;  ///< as `ReceiptIndex::teamOf`
    Receipts attempts;
};

/// The inbox of a running server: accounts, links and receipts, for any thread. Only one server can
/// have it, and every change is on disk before it shows.
class ClassBook {
public:
    explicit ClassBook(const ServeOptions& options);

    /// Makes the accounts follow the roster, and gives a sentence on each who came or went.
    Strings readRoster();
    /// Refuses the inbox of another assignment.
    void setProblems(const Strings& ids);
    int lastPort() const;
    /// Writes the links, which begin with `url`.
    void setAddress(const std::string& url, int port);

    /// Finds whose token this is, in constant time.
    std::optional<LinkHolder> holderOf(const std::string& token) const;
    /// Gives the new link.
    std::string replaceLink(const LinkHolder& holder);

    std::vector<Account> accounts() const;
    Strings enrolledKeys() const;
    /// Empty if nobody has that key.
    std::optional<StudentEntry> member(const std::string& key) const;
    std::string nameOf(const std::string& key) const;
    void add(const Receipt& receipt);

private:
    void change(const std::function<void(Register&)>& edit);
    void hold(Register registered, AccountFile accounts);
    void writeLinks(const Register& registered) const;
    std::string linkOf(const std::string& token) const { return url_ + token + "/"; }

    const ServeOptions& options_;
    FileLock lock_;
    std::mutex changing_;  ///< held while the disk is waited for, so that `mutex_` need not be
    mutable std::shared_mutex mutex_;  ///< shared, so that reading receipts holds up no reader
    Register register_;                ///< without its accounts
    AccountFile accounts_;
    ReceiptIndex receipts_;
    std::string url_;
    /// Sorted: a number made from each enrolled account's token, and the account's position.
    std::vector<std::pair<std::size_t, std::size_t>> holders_;
};

}  // namespace assay
