#include <set>

#include "course/grade_class.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::vector<Manifest> readShares(const std::vector<fs::path>& shares) {
    std::vector<Manifest> manifests;
    std::set<unsigned> numbers;
    for (const fs::path& share : shares) {
        const auto manifest = readManifest(share);
        if (!manifest)
            throw InputError(share.string() +
                             ": holds no finished run; grade that share, or let it finish");
        manifests.push_back(*manifest);
        if (manifest->inputsHash != manifests[0].inputsHash ||
            manifest->shard.count != manifests[0].shard.count) {
            throw InputError(
                format("{} and {} differ in their rubric, checks, overrides, class or number of "
                       "shares; grade them again alike",
                       shares[0].string(), share.string()));
        }
        if (!numbers.insert(manifest->shard.number).second) {
            throw InputError(format("{}: share {} is named twice; name each once", share.string(),
                                    manifest->shard.number));
        }
    }
    for (unsigned number = 1; number <= manifests.at(0).shard.count; ++number) {
        if (!numbers.contains(number))
            throw InputError(format("share {}/{} is missing; name its folder too", number,
                                    manifests[0].shard.count));
    }
    return manifests;
}

}  // namespace

ClassReport mergeShares(const std::vector<fs::path>& shares, const fs::path& output) {
    const std::vector<Manifest> manifests = readShares(shares);
    std::map<std::string, std::pair<std::string, std::size_t>> students;
    for (std::size_t share = 0; share < shares.size(); ++share) {
        for (const std::string& key : manifests[share].students)
            students[lowerCase(key)] = {key, share};
    }
    Manifest merged = manifests[0];
    merged.shard = {};
    merged.students.clear();
    merged.stale.clear();

    const OutputFolder folder(output, merged.shard);
    std::vector<Result> results;
    Strings errors;
    for (const auto& [order, student] : students) {
        const auto& [key, share] = student;
        const fs::path resultFile = shares[share] / OutputFolder::resultFile(key);
        const std::string json = readIfPresent(resultFile).value_or("");
        const auto result = resultFromJson(json);
        if (!result)
            throw InputError(resultFile.string() +
                             ": is missing or damaged; grade that share again");
        const auto earlier = result->hasError() ? folder.goodResult(key) : std::nullopt;
        merged.students.push_back(key);
        for (const std::string& error : result->errors()) addOnce(errors, error);
        if (earlier || has(manifests[share].stale, key)) merged.stale.push_back(key);
        results.push_back(earlier.value_or(*result));
        if (earlier) continue;
        OutputFolder::Sources sources;
        const fs::path sourcesFolder = shares[share] / OutputFolder::sourcesFolder(key);
        for (const fs::path& file : filesUnder(sourcesFolder))
            sources[file] = readFile(sourcesFolder / file);
        folder.writeStudent(key, json, readFile(shares[share] / OutputFolder::feedbackFile(key)),
                            sources);
    }
    ClassReport report = folder.finish(merged, std::move(results));
    report.errors = errors;
    return report;
}

}  // namespace assay
