#include "course/roster/match.hpp"

#include <set>

#include "course/roster/cells.hpp"
#include "course/roster/names.hpp"
#include "intake/file_names.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using OwnerKind = Owner::Kind;

}  // namespace

/// What most hand-ins have around a login or a name, such as `hw1-` or an assignment's title.
class RosterIndex::Affixes {
public:
    Affixes(const RosterIndex& index, const std::vector<Sender>& senders) : index_(index) {
        for (const Sender& sender : senders) {
            ++senderCounts_[sender.lms];
            for (const NameSpan& span : spansOf(sender)) ++tallies_[keyOf(span)].carriers;
        }
        for (const Sender& sender : senders) {
            for (const NameSpan& span : commonSpans(sender))
                tallies_[keyOf(span)].known += index.anyoneCalled(span.text).empty() ? 0 : 1;
        }
    }

    // A name may split in several ways. The split that the roster bears out most often wins.
    Owners ownersOf(const Sender& sender) const {
        Owners owners;
        const std::vector<NameSpan> spans = commonSpans(sender);
        std::size_t most = 0;
        for (const NameSpan& span : spans) most = std::max(most, tallies_.at(keyOf(span)).known);
        for (const NameSpan& span : spans) {
            if (tallies_.at(keyOf(span)).known != most) continue;
            for (const Owner& owner : index_.anyoneCalled(span.text)) addOnce(owners, owner);
        }
        return owners;
    }

private:
    struct Tally {
        std::size_t carriers = 0;
        std::size_t known = 0;
    };

    static std::string keyOf(const NameSpan& span) {
        return lowerCase(span.before + "\n" + span.after);
    }

    std::vector<NameSpan> commonSpans(const Sender& sender) const {
        std::vector<NameSpan> spans = spansOf(sender);
        const bool isPersonsName = sender.lms != Lms::None && sender.lms != Lms::Blackboard;
        std::erase_if(spans, [&](const NameSpan& span) {
            return isPersonsName || (span.before.empty() && span.after.empty()) ||
                   2 * tallies_.at(keyOf(span)).carriers <= senderCounts_.at(sender.lms);
        });
        return spans;
    }

    const RosterIndex& index_;
    std::map<Lms, std::size_t> senderCounts_;
    std::unordered_map<std::string, Tally> tallies_;
};

RosterIndex::RosterIndex(const Roster& roster) : roster_(roster) {
    for (std::size_t index = 0; index < roster.students.size(); ++index) {
        const RosterEntry& entry = roster.students[index];
        const Identity& who = entry.identity;
        if (!who.lmsId.empty()) lmsIds_[comparableId(who.lmsId)].push_back(index);
        Strings handles = entry.aliases;
        append(handles, {who.sisId, who.login, who.email});
        // A login is often the first half of an address.
        const std::string& address = who.login.empty() ? who.email : who.login;
        handles.push_back(address.substr(0, address.find('@')));
        for (const std::string& handle : handles) {
            if (!handle.empty()) addOnce(handles_[comparableId(handle)], index);
        }
        for (const std::string& spelling : spellingsOf(who.name)) names_[spelling].push_back(index);
        for (const std::string& claim : entry.handedInAs) addOnce(claims_[claim], index);
        if (!entry.account.empty()) accounts_[entry.account].push_back(index);
        if (entry.group.empty()) continue;
        std::vector<std::size_t>& team = teamNames_[teamKeyOf(entry.group)];
        if (team.empty()) {
            team = {teams_.size()};
            teamWords_[join(wordsOf(entry.group), " ")].push_back(teams_.size());
            teamLetters_[lettersOf(entry.group)].push_back(teams_.size());
            teams_.push_back({entry.group, {}});
        }
        teams_[team[0]].members.push_back(index);
    }
}

RosterIndex::Owners RosterIndex::find(const Lookup& lookup, const std::string& key,
                                      Owner::Kind kind) {
    Owners owners;
    if (const auto found = lookup.find(key); found != lookup.end() && !key.empty()) {
        // Fifty namesakes are as unclear as fifty thousand.
        for (std::size_t at = 0; at < std::min<std::size_t>(found->second.size(), 50); ++at)
            owners.push_back({kind, found->second[at]});
    }
    return owners;
}

RosterIndex::Owners RosterIndex::teamsNamed(const std::string& name) const {
    if (teams_.empty()) return {};
    Owners teams = find(teamNames_, teamKeyOf(name), OwnerKind::Team);
    if (teams.empty()) teams = find(teamWords_, join(wordsOf(name), " "), OwnerKind::Team);
    return teams.empty() ? find(teamLetters_, lettersOf(name), OwnerKind::Team) : teams;
}

RosterIndex::Owners RosterIndex::anyoneCalled(const std::string& text) const {
    Owners owners = find(handles_, comparableId(text));
    if (owners.empty()) owners = find(names_, lettersOf(text));
    return owners.empty() ? teamsNamed(text) : owners;
}

bool RosterIndex::isNameOf(const std::string& name, const Owner& student) const {
    const std::string& listed = roster_.students[student.index].identity.name;
    return listed.empty() || namesAgree(name, listed);
}

Recognition RosterIndex::recognise(const std::string& name, const std::string& id) const {
    const Owners owners = find(lmsIds_, comparableId(id));
    const Owners teams = teamsNamed(name);
    const auto fits = [&](const Owner& team) {
        return has(teams_[team.index].members, owners[0].index);
    };
    if (!owners.empty() && (isNameOf(name, owners[0]) || std::ranges::any_of(teams, fits)))
        return Recognition::Both;
    if (!teams.empty() || names_.contains(lettersOf(name))) return Recognition::Name;
    return owners.empty() ? Recognition::None : Recognition::Id;
}

// The last word on a hand-in, if it comes from the roster's own LMS or from an inbox.
std::optional<Owner> RosterIndex::byLmsId(const Sender& sender) const {
    if (sender.lms == Lms::Inbox) {
        const Owners owners = find(accounts_, sender.label);
        return owners.empty() ? Owner() : owners[0];
    }
    if (sender.lms != roster_.gradebook.lms || lmsIds_.empty()) return std::nullopt;
    const std::string& name = sender.identity.name;
    if (sender.naming == Naming::Anonymous) return Owner();
    if (has(roster_.testStudents, sender.identity.lmsId)) return Owner{OwnerKind::TestStudent};
    const Owners owners = find(lmsIds_, comparableId(sender.identity.lmsId));
    const Owners teams = teamsNamed(name);
    if (!owners.empty() && (sender.naming == Naming::Person || isNameOf(name, owners[0])))
        return owners[0];
    if (sender.lms == Lms::Canvas && !owners.empty()) {  // A team's files carry one member's id.
        const Owners own = teamsNamed(roster_.students[owners[0].index].group);
        if (own.empty() && teams.empty()) return Owner{OwnerKind::Student, owners[0].index, true};
        return !own.empty() && (teams.empty() || has(teams, own[0])) ? own[0]
                                                                     : Owner{OwnerKind::Unclear};
    }
    if (!teams.empty()) return teams.size() == 1 ? teams[0] : Owner{OwnerKind::Unclear};
    if (owners.empty()) return Owner();
    // Moodle's number may be a group's, so the name must be the participant's, or hidden.
    const std::optional<Worksheet>& sheet = roster_.gradebook.worksheet;
    const std::string word = sheet ? lettersOf(sheet->rows[1][0]) : "";
    const bool isBlind = word.substr(0, word.find_first_of("0123456789")) == lettersOf(name);
    return isBlind ? owners[0] : Owner{OwnerKind::Unclear};
}

RosterIndex::Owners RosterIndex::byHandle(const Sender& sender) const {
    if (sender.naming == Naming::AfterTitle) return {};
    const Identity& who = sender.identity;
    Owners owners;
    // A plain folder may be named for a login or a student number.
    for (const std::string& handle :
         {who.sisId, who.login, who.email, sender.lms == Lms::None ? who.name : ""}) {
        for (const Owner& owner : find(handles_, comparableId(handle))) addOnce(owners, owner);
    }
    if (owners.empty() && sender.lms == Lms::None) owners = find(lmsIds_, comparableId(who.name));
    return owners;
}

// A number alone may be somebody else's student number by chance.
RosterIndex::Owners RosterIndex::byNameAndNumber(const Sender& sender) const {
    Owners owners = find(handles_, comparableId(sender.identity.lmsId));
    std::erase_if(owners,
                  [&](const Owner& owner) { return !isNameOf(sender.identity.name, owner); });
    if (!owners.empty() || sender.lms == Lms::Blackboard) return owners;
    for (const NameSpan& span : spansOf(sender)) {
        for (const Lookup* ids : {&handles_, &lmsIds_}) {
            for (const Owner& owner : find(*ids, comparableId(span.text))) {
                if (namesAgree(span.before + " " + span.after,
                               roster_.students[owner.index].identity.name))
                    addOnce(owners, owner);
            }
        }
    }
    return owners;
}

RosterIndex::Owners RosterIndex::byName(const Sender& sender) const {
    if (sender.naming == Naming::AfterTitle || sender.naming == Naming::Anonymous) return {};
    const Identity& who = sender.identity;
    Owners owners;
    for (const std::string& spelling : spellingsOf(who.name)) {
        for (const Owner& owner : find(names_, spelling)) addOnce(owners, owner);
    }
    std::erase_if(owners, [&](const Owner& owner) {
        const Identity& listed = roster_.students[owner.index].identity;
        const bool sameLogins =
            sender.lms == Lms::Blackboard && roster_.gradebook.lms == Lms::Blackboard;
        return (!who.sisId.empty() && !listed.sisId.empty()) ||
               (sameLogins && !listed.login.empty());
    });
    for (const Owner& team : sender.naming == Naming::Person ? Owners() : teamsNamed(who.name)) {
        // A team may be named after a member.
        if (owners.size() != 1 || !has(teams_[team.index].members, owners[0].index))
            owners.push_back(team);
    }
    return owners;
}

// A name beside an id that the roster lacks, or a long id beside a name that it lacks.
RosterIndex::Owners RosterIndex::byPart(const Sender& sender) const {
    Owners owners;
    if (sender.lms == Lms::Blackboard) return owners;
    const auto hasDigit = [](const std::string& text) {
        return std::ranges::any_of(text, isDigit);
    };
    for (const NameSpan& span : spansOf(sender)) {
        const std::string rest = span.before + " " + span.after;
        const Strings others = wordsOf(rest);
        const bool restIsLogin = lowerCase(rest) == rest && lowerCase(span.text) != span.text;
        if (hasDigit(span.text) && span.text.size() >= 5) {
            const Owners byId = find(handles_, comparableId(span.text));
            for (const Owner& owner : byId) addOnce(owners, owner);
            // If the name beside the id is another student's, both are listed, so the match is
            // unclear.
            for (const Owner& owner : byId.empty() ? byId : find(names_, lettersOf(rest)))
                addOnce(owners, owner);
        }
        if (!span.before.empty() == !span.after.empty() ||
            !(others.size() == 1 && (hasDigit(rest) || restIsLogin)))
            continue;
        for (const Owner& owner : find(names_, lettersOf(span.text))) {
            const Identity& listed = roster_.students[owner.index].identity;
            const bool hasAnother = !(isDigits(others[0]) ? listed.sisId : listed.login).empty();
            if (!hasAnother && !handles_.contains(comparableId(others[0]))) addOnce(owners, owner);
        }
    }
    return owners;
}

std::vector<Owner> RosterIndex::ownersOf(const std::vector<Sender>& senders) const {
    std::vector<Owner> owners(senders.size());
    std::vector<std::size_t> open;
    // One student may hand in once through each LMS, and once more by hand.
    using Claim = std::tuple<Lms, OwnerKind, std::size_t>;
    std::set<Claim> taken;
    for (std::size_t index = 0; index < senders.size(); ++index) {
        const Sender& sender = senders[index];
        Owners claimed = find(claims_, safeFileName(sender.identity.key));
        if (claimed.empty()) claimed = find(claims_, sender.label);
        const auto known = claimed.size() == 1 ? claimed[0] : byLmsId(sender);
        if (known) {
            owners[index] = *known;
            if (claimed.empty() || sender.lms != Lms::None)
                taken.insert({sender.lms, known->kind, known->index});
        } else {
            open.push_back(index);
        }
    }
    const auto matchBy = [&](const std::function<Owners(const Sender&)>& proof) {
        std::map<Claim, int> claims;
        std::vector<Owners> candidates;
        candidates.reserve(open.size());
        for (const std::size_t index : open) {
            const Lms lms = senders[index].lms;
            Owners& found = candidates.emplace_back(proof(senders[index]));
            if (!found.empty()) owners[index].kind = OwnerKind::Unclear;
            const std::size_t dropped = std::erase_if(found, [&](const Owner& owner) {
                return owner.kind == OwnerKind::Student &&
                       taken.contains({lms, owner.kind, owner.index});
            });
            // An LMS's senders are different people, but two folders may be one student's.
            if (dropped > 0 && lms == Lms::None) found.clear();
            for (const Owner& owner : found) ++claims[{lms, owner.kind, owner.index}];
        }
        std::vector<std::size_t> rest;
        for (std::size_t at = 0; at < open.size(); ++at) {
            const Owner owner = candidates[at].size() == 1 ? candidates[at][0] : Owner();
            const Claim claim{senders[open[at]].lms, owner.kind, owner.index};
            if (owner.kind == OwnerKind::Team ||
                (owner.kind == OwnerKind::Student && claims[claim] == 1)) {
                owners[open[at]] = owner;
                taken.insert(claim);
            } else {
                rest.push_back(open[at]);
            }
        }
        open = std::move(rest);
    };
    for (const auto proof :
         {&RosterIndex::byHandle, &RosterIndex::byNameAndNumber, &RosterIndex::byName})
        matchBy([&](const Sender& sender) { return (this->*proof)(sender); });
    // A looser rule must not decide what a stricter one found unclear.
    const auto dropUnclear = [&] {
        std::erase_if(open,
                      [&](std::size_t index) { return owners[index].kind == OwnerKind::Unclear; });
    };
    dropUnclear();
    if (open.empty()) return owners;
    const Affixes affixes(*this, senders);
    matchBy([&](const Sender& sender) { return affixes.ownersOf(sender); });
    dropUnclear();
    matchBy([&](const Sender& sender) { return byPart(sender); });
    return owners;
}

bool isTrialUser(const Sender& sender) {
    return (sender.lms == Lms::Canvas &&
            isOneOf(lettersOf(sender.identity.name), {"studenttest", "teststudent"})) ||
           (sender.lms == Lms::Blackboard && sender.label.ends_with("_previewuser"));
}

}  // namespace assay
