#include "course/follow_overrides.hpp"

#include "util/json.hpp"

namespace assay {
bool followOverrides(Manifest& manifest, const fs::path& folder,
                     const std::vector<Student>& students) {
    // The file names students of the other shares too.
    if (manifest.shard.count > 1) return false;
    if (!manifest.editedOverrides) return false;
    const fs::path named = manifest.editedOverrides->path;
    const std::string hash = hashOfOverrides(folder / named);
    if (hash == manifest.editedOverrides->hash) return false;
    // A copy of the folder on another machine keeps what the file said.
    const bool isMissing = !fs::exists(folder / named);
    if (isMissing && named.is_absolute()) return false;
    const Overrides written =
        isMissing
            ? Overrides()
            : OverridesFile(folder / named).read(manifest.rules, students, manifest.overrides);
    EditedOverrides edited{named, hash, manifest.editedOverrides->beneath};
    const std::string before = json::write(manifest.overrides);
    manifest.overrides = edited.beneath;
    manifest.overrides.overlay(written);
    manifest.editedOverrides = std::move(edited);
    return json::write(manifest.overrides) != before;
}

}  // namespace assay
