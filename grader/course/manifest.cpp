#include "course/manifest.hpp"

#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {

bool Shard::holds(const std::string& studentKey) const {
    return Hasher().add(studentKey).number() % count == number - 1;
}

Override Manifest::decidedFor(const std::string& key) const {
    Override decided = marks.overrideFor(key);
    decided.overlay(overrides.of(key));
    return decided;
}

bool Manifest::hasLooseWork() const {
    const auto isUnresolved = [&](const std::string& key) {
        const Override decided = decidedFor(key);
        return !decided.confirmed.value_or(marks.accepted.contains(key)) &&
               !decided.excused.value_or(false);
    };
    const auto isWork = [&](const std::string& file) {
        return !has(overrides.ignored, file) && couldBeWork(file);
    };
    return std::ranges::any_of(unmatched, isUnresolved) || std::ranges::any_of(unassigned, isWork);
}

std::optional<Manifest> readManifest(const fs::path& folder) {
    const fs::path path = folder / "run.json";
    auto manifest = json::read<Manifest>(readIfPresent(path).value_or(""));
    if (manifest && manifest->format > Manifest::currentFormat) {
        throw InputError(path.string() +
                         ": written by a newer Assay; upgrade, or name another folder");
    }
    for (const std::string& key : manifest ? manifest->students : Strings()) {
        if (key.empty() || key != cleanPath(key) || contains(key, "/"))
            throw InputError(path.string() + ": is damaged; delete it and grade again");
    }
    if (!manifest) return std::nullopt;
    for (std::string& file : manifest->namedOverrides)
        file = fs::weakly_canonical(fs::absolute(folder / file));
    // In a copy of the whole course, edits are followed in the copy's own file.
    std::optional<EditedOverrides>& edited = manifest->editedOverrides;
    if (edited && fs::path(edited->path).is_absolute() &&
        !has(manifest->namedOverrides, edited->path)) {
        for (const std::string& file : manifest->namedOverrides) {
            if (baseName(file) == baseName(edited->path) && fs::exists(file)) edited->path = file;
        }
    }
    return manifest;
}

void writeManifest(const fs::path& folder, const Manifest& manifest) {
    json::Value written = json::from(manifest);
    // The paths are stored as relative ones, so that a copy of the whole course reads its own
    // overrides files.
    for (std::size_t index = 0; index < manifest.namedOverrides.size(); ++index)
        written["named_overrides"][index] =
            fs::proximate(manifest.namedOverrides[index], folder).string();
    writeAtomically(folder / "run.json", json::dump(written, json::indented));
}

}  // namespace assay
