#include "review/batch.hpp"

#include <algorithm>

#include "util/format.hpp"
#include "web/random_id.hpp"

namespace assay {

ChangeBatch::ChangeBatch(ReviewedClass& reviewed, std::string marker)
    : reviewed_(reviewed),
      marker_(std::move(marker)),
      id_(randomId(6)),
      now_(timeOfChange(
          std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()))) {}

void ChangeBatch::put(const std::string& key, const ChangeLog& log, Change change) {
    const Change* latest = log.latestIn(change.slot());
    if (change.kind != ChangeKind::Undo) change.saw = log.standingOn(change.topic());
    // Where markers disagree, to give the same again settles it.
    if (latest != nullptr ? latest->setsSameValueAs(change) && change.saw.size() < 2
                          : change.removed)
        return;
    change.replaces.clear();
    change.id = id_;
    change.by = marker_;
    // Another marker's clock may be ahead, and this change must still come last.
    change.at = log.all().empty() ? now_ : std::max(now_, log.all().back().at);
    changes_[key].push_back(std::move(change));
}

void ChangeBatch::add(const ClassMember& member, Change change) {
    const Manifest& manifest = reviewed_.manifest();
    const ChangeLog& log = manifest.marks.of(member.key());
    const Change* latest = log.latestIn(change.slot());
    if (expected_.first == &member && latest != nullptr && !latest->setsSameValueAs(change) &&
        static_cast<std::size_t>(latest - log.all().data()) >= expected_.second)
        throw OutdatedPage(format("meanwhile, {} gave {}; save yours again to replace that",
                                  latest->by, manifest.marks.summarise(*latest, manifest.rules)));
    change.team = change.isAboutWork() && !member.result.team.empty()
                      ? teamOf(reviewed_.studentOf(member))
                      : KnownTeam();
    put(member.key(), log, std::move(change));
}

void ChangeBatch::addForTeam(const ClassMember& member, const Change& change) {
    add(member, change);
    const std::string& team = member.result.team;
    if (team.empty()) return;
    for (const ClassMember& mate : reviewed_.members()) {
        if (&mate != &member && mate.result.team == team) add(mate, change);
    }
}

}  // namespace assay
