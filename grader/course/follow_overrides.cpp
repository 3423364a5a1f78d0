#include "course/follow_overrides.hpp"

#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Release 1.0 did not note where its decisions came from. Those that the folder's own file repeats
// are taken to be that file's, so that deleting them there takes them back.
Overrides withoutRepeats(Overrides stored, const Overrides& written) {
    for (auto& [key, decided] : stored.students) {
        const Override& again = written.of(key);
        std::erase_if(decided.marks, [&](const GivenMark& mark) {
            return findBy(again.marks, &GivenMark::criterion, mark.criterion) != nullptr;
        });
        std::erase_if(decided.adjustments, [&](const Adjustment& adjustment) {
            return findBy(again.adjustments, &Adjustment::comment, adjustment.comment) != nullptr;
        });
        if (again.excused) decided.excused.reset();
        if (!again.comment.empty()) decided.comment.clear();
    }
    return stored;
}

}  // namespace

bool followOverrides(Manifest& manifest, const fs::path& folder,
                     const std::vector<Student>& students) {
    // The file names students of the other shares too.
    if (manifest.shard.count > 1) return false;
    const bool isOld = !manifest.editedOverrides;
    const fs::path named = isOld ? "overrides.yaml" : manifest.editedOverrides->path;
    const std::string hash = hashOfOverrides(folder / named);
    if (!isOld && hash == manifest.editedOverrides->hash) return false;
    // A copy of the folder on another machine keeps what the file said.
    const bool isMissing = !fs::exists(folder / named);
    if (isMissing && named.is_absolute()) return false;
    const Overrides written =
        isMissing ? Overrides() : OverridesFile(folder / named).read(manifest.rules, students);
    EditedOverrides edited{
        named, hash,
        isOld ? withoutRepeats(manifest.overrides, written) : manifest.editedOverrides->beneath};
    const std::string before = json::write(manifest.overrides);
    manifest.overrides = edited.beneath;
    manifest.overrides.overlay(written);
    manifest.editedOverrides = std::move(edited);
    return json::write(manifest.overrides) != before;
}

}  // namespace assay
