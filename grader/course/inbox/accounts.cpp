#include "course/inbox/accounts.hpp"

#include <set>
#include <unordered_map>

#include "course/roster/cells.hpp"
#include "course/roster/names.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

enum class IdKind { Lms, Number, Login, Address };

// A login may be an address, as Canvas's often is.
std::map<IdKind, Strings> idsOf(const Identity& who) {
    std::map<IdKind, Strings> ids;
    for (const auto& [kind, id] :
         {std::pair(IdKind::Lms, who.lmsId), std::pair(IdKind::Number, who.sisId),
          std::pair(contains(who.login, "@") ? IdKind::Address : IdKind::Login, who.login),
          std::pair(IdKind::Address, who.email)}) {
        if (!id.empty()) ids[kind].push_back(comparableId(id));
    }
    return ids;
}

// The same for "Doe, Jane" and "Jane Doe".
std::string sortedNameOf(const Identity& who) {
    Strings words = wordsOf(who.name);
    std::ranges::sort(words);
    return join(words, " ");
}

Strings searchKeysOf(const Identity& who) {
    Strings keys;
    for (const auto& [kind, ids] : idsOf(who)) {
        for (const std::string& id : ids)
            keys.push_back(format("{} {}", static_cast<int>(kind), id));
    }
    if (const std::string name = sortedNameOf(who); !name.empty()) keys.push_back("name " + name);
    return keys;
}

// How much shows that these are one person; 0 unless it is sure. A link opens somebody's work, so
// another name needs ids that all agree, and must not be a name that stays in the class.
int likenessOf(const Identity& known, const Identity& listed, bool isEitherNameInUse) {
    int agreeing = 0, differing = 0;
    bool numbersDiffer = false, onlyLmsAgrees = true;
    const std::map<IdKind, Strings> listedIds = idsOf(listed);
    for (const auto& [kind, ids] : idsOf(known)) {
        if (!listedIds.contains(kind)) continue;
        const bool agrees = std::ranges::find_first_of(ids, listedIds.at(kind)) != ids.end();
        ++(agrees ? agreeing : differing);
        if (kind == IdKind::Number) numbersDiffer = !agrees;
        if (agrees && kind != IdKind::Lms) onlyLmsAgrees = false;
    }
    const std::string name = sortedNameOf(known), listedName = sortedNameOf(listed);
    const int weight = 10 + 2 * agreeing - differing;
    if (name == listedName && !name.empty()) return agreeing > 0 || differing == 0 ? weight + 1 : 0;
    if (agreeing == 0 || numbersDiffer || (isEitherNameInUse && agreeing == 1)) return 0;
    if (name.empty() || listedName.empty() || namesAgree(known.name, listed.name)) return weight;
    // Moodle numbers its participants anew for each assignment.
    return differing == 0 && !onlyLmsAgrees ? weight : 0;
}

}  // namespace

std::vector<std::optional<std::size_t>> matchAccounts(const std::vector<Account>& accounts,
                                                      const std::vector<Identity>& people) {
    std::unordered_map<std::string, std::vector<std::size_t>> bySearchKey;
    for (std::size_t account = 0; account < accounts.size(); ++account) {
        for (const std::string& key : searchKeysOf(accounts[account].identity))
            bySearchKey[key].push_back(account);
    }
    std::set<std::string> listedNames;
    for (const Identity& person : people) listedNames.insert(sortedNameOf(person));
    listedNames.erase("");
    std::map<int, std::set<std::pair<std::size_t, std::size_t>>, std::greater<>> byLikeness;
    for (std::size_t person = 0; person < people.size(); ++person) {
        const bool isNameKnown = bySearchKey.contains("name " + sortedNameOf(people[person]));
        for (const std::string& key : searchKeysOf(people[person])) {
            const auto found = bySearchKey.find(key);
            if (found == bySearchKey.end()) continue;
            for (const std::size_t account : found->second) {
                const Identity& known = accounts[account].identity;
                const int likeness =
                    likenessOf(known, people[person],
                               isNameKnown || listedNames.contains(sortedNameOf(known)));
                if (likeness > 0) byLikeness[likeness].emplace(person, account);
            }
        }
    }
    std::vector<std::optional<std::size_t>> owned(people.size());
    std::vector<bool> isTaken(accounts.size());
    for (auto& [likeness, pairs] : byLikeness) {
        std::erase_if(pairs,
                      [&](const auto& pair) { return owned[pair.first] || isTaken[pair.second]; });
        for (const auto& [person, account] : pairs) {
            if (owned[person] || isTaken[account])
                throw InputError(format(
                    "{} cannot be told from a namesake; give each an id or an e-mail address",
                    people[person].name));
            owned[person] = account;
            isTaken[account] = true;
        }
    }
    return owned;
}

void enrol(std::vector<Account>& accounts, const Roster& roster) {
    std::vector<Identity> people;
    people.reserve(roster.students.size());
    for (const RosterEntry& entry : roster.students) people.push_back(entry.identity);
    const auto owned = matchAccounts(accounts, people);
    std::set<std::string> keys;
    for (Account& account : accounts) {
        account.isEnrolled = false;
        keys.insert(foldedName(account.identity.key));
    }
    for (std::size_t person = 0; person < people.size(); ++person) {
        const std::optional<std::size_t>& own = owned[person];
        Account& account = own ? accounts[*own] : accounts.emplace_back();
        const std::string wanted = safeFileName(people[person].key);
        std::string key = own ? account.identity.key : wanted;
        for (int twin = 2; !own && !keys.insert(foldedName(key)).second; ++twin)
            key = format("{}-{}", wanted, twin);
        const RosterEntry& entry = roster.students[person];
        // Ids that this roster lacks are kept, as a later roster may have only those to match by.
        adoptDetails(account.identity, people[person]);
        account = {account.identity, entry.group, account.token, true, entry.record.extension};
        account.identity.key = key;
    }
    matchAccounts(accounts, people);  // So that namesakes are refused before they have links.
}

}  // namespace assay
