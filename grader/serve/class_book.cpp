#include "serve/class_book.hpp"

#include <nettle/memops.h>

#include "util/durable.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "web/random_id.hpp"

namespace assay {
namespace {

constexpr std::size_t tokenBytes = 20;

// Made from the token's SHA-256, so that the time that a look-up takes tells nothing of any token.
std::size_t numberOfToken(const std::string& token) {
    return std::hash<std::string>()(sha256(token));
}

bool isSameToken(const std::string& own, const std::string& given) {
    return own.size() == given.size() && ::memeql_sec(own.data(), given.data(), own.size()) != 0;
}

FileLock lockInbox(const fs::path& folder) {
    if (fs::exists(folder) && !Inbox::isAt(folder) && !fs::exists(folder / ".lock"))
        requireEmptyFolder(folder);
    fs::create_directories(folder);
    if (!Inbox::isAt(folder)) fs::permissions(folder, fs::perms::owner_all);
    flushToDisk(folder.parent_path());
    auto lock = FileLock::tryExclusive(folder / ".lock");
    if (!lock)
        throw InputError(folder.string() + ": is being served already; stop that server first");
    if (!Inbox::isAt(folder) && fs::exists(folder / "attempts"))
        throw InputError(format("{}: has attempts but no {}; restore that file from a backup",
                                folder.string(), Register::fileName));
    return std::move(*lock);
}

// Team-mates see each other's work, so groups that could be tutorials are not taken for teams.
Roster rosterWithTeams(const ServeOptions& options) {
    std::optional<Roster> read = readRoster(options.roster, {});
    if (!options.groups.empty()) readGroups(options.groups, read);
    Roster roster = std::move(read).value_or(Roster());
    const bool areTeams = roster.grouping == Grouping::Teams || roster.hasTeamColumn();
    for (RosterEntry& entry : roster.students) {
        if (options.isIndividual) entry.group.clear();
        if (areTeams || entry.group.empty()) continue;
        throw InputError(format(
            "{}: has groups, which may or may not be teams. If their members share their work, add "
            "--groups {}; if not, add --individual",
            options.roster.string(), shellWord(options.roster)));
    }
    return roster;
}

}  // namespace

ClassBook::ClassBook(const ServeOptions& options)
    : options_(options), lock_(lockInbox(options.inbox)), receipts_(options.inbox) {
    const Inbox inbox(options.inbox);
    receipts_ = inbox.receipts();
    hold(inbox.registered(), AccountFile(options.inbox, inbox.registered().accounts));
}

void ClassBook::hold(Register registered, AccountFile accounts) {
    decltype(holders_) holders;
    holders.reserve(registered.accounts.size());
    for (const Account& account : registered.accounts) {
        if (account.isEnrolled)
            holders.emplace_back(numberOfToken(account.token),
                                 &account - registered.accounts.data());
    }
    std::ranges::sort(holders);
    const std::lock_guard lock(mutex_);
    receipts_.setAccounts(std::exchange(registered.accounts, {}));
    register_ = std::move(registered);
    accounts_ = std::move(accounts);
    holders_ = std::move(holders);
}

void ClassBook::change(const std::function<void(Register&)>& edit) {
    const std::lock_guard changing(changing_);
    Register changed = register_;
    changed.accounts = accounts_.all();
    edit(changed);
    if (changed.instructorToken.empty()) changed.instructorToken = randomId(tokenBytes);
    for (Account& account : changed.accounts) {
        if (account.isEnrolled && account.token.empty()) account.token = randomId(tokenBytes);
    }
    AccountFile accounts(options_.inbox, changed.accounts);
    writeDurably(options_.inbox / Register::fileName, json::write(changed, json::indented));
    hold(changed, std::move(accounts));
    if (!url_.empty()) writeLinks(changed);
}

void ClassBook::writeLinks(const Register& registered) const {
    Table rows = {{"student", "name", "email", "link"}};
    for (const Account& account : registered.accounts) {
        const Identity& who = account.identity;
        if (account.isEnrolled)
            rows.push_back({asSpreadsheetText(who.key), asSpreadsheetText(who.name),
                            asSpreadsheetText(who.email), linkOf(account.token)});
    }
    writeDurably(options_.inbox / "links.csv", writeCsv(rows));
    writeDurably(options_.inbox / "instructor-link.txt", linkOf(registered.instructorToken) + "\n");
}

Strings ClassBook::readRoster() {
    const Roster roster = rosterWithTeams(options_);
    Strings news;
    change([&](Register& changed) {
        const std::vector<Account> before = changed.accounts;
        changed.ignoresRosterTeams = options_.isIndividual || !options_.groups.empty();
        try {
            enrol(changed.accounts, roster);
        } catch (const InputError& error) {
            throw InputError(options_.roster.string() + ": " + error.what());
        }
        for (std::size_t index = 0; !before.empty() && index < changed.accounts.size(); ++index) {
            const Account& account = changed.accounts[index];
            const std::string& key = account.identity.key;
            if (index >= before.size()) {
                news.push_back(key + " is new on the roster; send them their link.");
            } else if (!account.isEnrolled && before[index].isEnrolled) {
                news.push_back(key +
                               " has left the roster. Their link is off; their work is kept.");
            } else if (account.identity.email != before[index].identity.email &&
                       !before[index].identity.email.empty() && !account.identity.email.empty()) {
                news.push_back(key +
                               " has a new address; if the old one was wrong, replace their link.");
            }
        }
    });
    return news;
}

void ClassBook::setProblems(const Strings& ids) {
    change([&](Register& changed) {
        const auto isKnown = [&](const std::string& id) { return has(changed.problems, id); };
        if (!changed.problems.empty() && std::ranges::none_of(ids, isKnown) &&
            fs::exists(options_.inbox / "attempts"))
            throw InputError(format(
                "{}: holds hand-ins for {}, and this assignment has no such problem; give each "
                "assignment an inbox of its own",
                options_.inbox.string(), join(changed.problems, ", ")));
        changed.problems = ids;
    });
}

int ClassBook::lastPort() const {
    const std::shared_lock lock(mutex_);
    return register_.port;
}

void ClassBook::setAddress(const std::string& url, int port) {
    change([&](Register& changed) {
        url_ = url;
        changed.port = port;
    });
}

std::optional<LinkHolder> ClassBook::holderOf(const std::string& token) const {
    const std::pair<std::size_t, std::size_t> first(numberOfToken(token), 0);
    const std::shared_lock lock(mutex_);
    for (auto found = std::ranges::lower_bound(holders_, first);
         found != holders_.end() && found->first == first.first; ++found) {
        const Account account = accounts_.at(found->second);
        if (isSameToken(account.token, token)) return LinkHolder{account.identity.key};
    }
    if (isSameToken(register_.instructorToken, token)) return LinkHolder();
    return std::nullopt;
}

std::string ClassBook::replaceLink(const LinkHolder& holder) {
    const std::string token = randomId(tokenBytes);
    std::string link;
    change([&](Register& changed) {
        if (holder.student.empty()) changed.instructorToken = token;
        for (Account& account : changed.accounts) {
            if (account.identity.key == holder.student) account.token = token;
        }
        link = linkOf(token);
    });
    return link;
}

std::vector<Account> ClassBook::accounts() const {
    const std::shared_lock lock(mutex_);
    return accounts_.all();
}

Strings ClassBook::enrolledKeys() const {
    const std::shared_lock lock(mutex_);
    return receipts_.enrolledKeys();
}

std::optional<StudentEntry> ClassBook::member(const std::string& key) const {
    const std::shared_lock lock(mutex_);
    const auto position = receipts_.positionOf(key);
    if (!position) return std::nullopt;
    const Account account = accounts_.at(*position);
    return StudentEntry{account, receipts_.teamOf(account), receipts_.attemptsOf(account)};
}

std::string ClassBook::nameOf(const std::string& key) const {
    const std::shared_lock lock(mutex_);
    const auto position = receipts_.positionOf(key);
    const std::string name = position ? accounts_.at(*position).identity.name : "";
    return name.empty() ? key : name;
}

void ClassBook::add(const Receipt& receipt) {
    const std::lock_guard lock(mutex_);
    receipts_.add(receipt);
}

}  // namespace assay
