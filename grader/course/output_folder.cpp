#include "course/output_folder.hpp"

#include <iostream>

#include "build/installation.hpp"
#include "course/gradebooks.hpp"
#include "course/pages/page.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::map<std::string, std::string> totalsIn(const std::string& gradesCsv) {
    std::map<std::string, std::string> totals;
    try {
        const Table rows = parseCsv(gradesCsv, ',');
        for (std::size_t row = 1; row < rows.size(); ++row) {
            const std::size_t total =
                rows[0].rend() - std::find(rows[0].rbegin(), rows[0].rend(), "total") - 1;
            if (total < rows[row].size()) totals[rows[row][0]] = rows[row][total];
        }
    } catch (const InputError&) {
        // Somebody has saved over it; there is nothing to compare with.
    }
    return totals;
}

Strings movesBetween(const std::string& before, const std::string& after) {
    const auto old = totalsIn(before);
    const auto shown = [](const std::string& total) { return total.empty() ? "no mark" : total; };
    Strings moves;
    for (const auto& [student, total] : totalsIn(after)) {
        const auto known = old.find(student);
        if (known != old.end() && known->second != total)
            moves.push_back(format("{}: {} -> {}", student, shown(known->second), shown(total)));
    }
    return moves;
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& path, Shard shard) : path_(fs::absolute(path)) {
    if (fs::exists(path) && !fs::is_directory(path))
        throw InputError(path.string() + ": is a file; name a folder for the results");
    lock_ = FileLock::tryExclusive(path_ / ".lock");
    if (!lock_) {
        std::cerr << "Another run is writing to " << path.string() << "; waiting for it.\n";
        lock_ = FileLock::exclusive(path_ / ".lock");
    }
    previous_ = readManifest(path_);
    if (previous_ && previous_->shard != shard) {
        throw InputError(format(
            "{}: holds share {}/{} of a class; give each share, and the whole, a folder of its own",
            path.string(), previous_->shard.number, previous_->shard.count));
    }
    removeUnfinishedWrites(path_);
}

std::optional<Result> OutputFolder::goodResult(const std::string& key) const {
    auto stored = resultFromJson(readIfPresent(path_ / resultFile(key)).value_or(""));
    return stored && !stored->problems.empty() && !stored->hasError() ? stored : std::nullopt;
}

void OutputFolder::writeStudent(const std::string& key, const std::string& json,
                                const std::string& feedback, const Sources& sources) const {
    const fs::path folder = path_ / sourcesFolder(key);
    for (const auto& [name, text] : sources) writeAtomically(folder / name, text);
    for (const fs::path& file : filesUnder(folder)) {
        if (!sources.contains(file)) fs::remove(folder / file);
    }
    writeAtomically(path_ / feedbackFile(key), feedback);
    writeAtomically(path_ / resultFile(key), json);
}

Strings OutputFolder::setAsideOthers(const Manifest& manifest) const {
    Strings gone;
    for (const std::string& key : previous_ ? previous_->students : Strings()) {
        if (has(manifest.students, key)) continue;
        gone.push_back(key);
        for (const fs::path& part : {resultFile(key), feedbackFile(key), sourcesFolder(key)}) {
            if (!fs::exists(path_ / part)) continue;
            const fs::path aside = path_ / "removed" / part;
            fs::remove_all(aside);
            fs::create_directories(aside.parent_path());
            fs::rename(path_ / part, aside);
        }
    }
    return gone;
}

ClassReport OutputFolder::finish(Manifest manifest, std::vector<Result> results) const {
    for (Result& result : results) {
        if (has(manifest.stale, result.student.key))
            result.flags.emplace_back("the regrade failed, so this mark is from an earlier run");
    }
    const std::string grades = renderGradesCsv(results);
    Strings moved = movesBetween(readIfPresent(path_ / "grades.csv").value_or(""), grades);
    Strings removed = setAsideOthers(manifest);
    if (manifest.shard.count == 1 && !fs::exists(fs::symlink_status(path_ / "overrides.yaml"))) {
        writeAtomically(path_ / "overrides.yaml",
                        readFile(installation::shared("assets/overrides.yaml")));
    }
    writeAtomically(path_ / "canvas.csv", renderCanvasCsv(results, manifest));
    writeAtomically(path_ / "moodle.csv", renderMoodleCsv(results, manifest));
    writeAtomically(path_ / "index.html", renderIndexPage(results, manifest));
    writeManifest(path_, manifest);
    writeAtomically(path_ / "grades.csv", grades);
    return {std::move(manifest), std::move(results), std::move(moved), std::move(removed), {}};
}

}  // namespace assay
