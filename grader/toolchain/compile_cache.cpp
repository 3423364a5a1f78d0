#include "toolchain/compile_cache.hpp"

#include <sys/stat.h>

#include <unordered_set>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::string_view libraryMark = "/<assay>/";
// What lies in the cache is named by its contents, wherever the cache is.
constexpr std::string_view cacheMark = "/<cache>";

std::string_view lastPartOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

std::vector<fs::path> Compiled::assignmentFiles() const {
    std::vector<fs::path> files;
    for (const std::string& input : inputs) {
        if (!input.starts_with('/')) addOnce(files, fs::path(input).lexically_normal());
    }
    return files;
}

CompileCache::CompileCache(Cache& cache, fs::path root, std::vector<fs::path> candidates,
                           const fs::path& library)
    : cache_(cache),
      root_(std::move(root)),
      candidates_(std::move(candidates)),
      library_(library / "") {}

Strings CompileCache::portable(Strings words) const {
    for (std::string& word : words) {
        if (contains(word, library_)) word = replaceAll(word, library_, libraryMark);
        word = replaceAll(word, cache_.folder().native(), cacheMark);
    }
    return words;
}

std::string CompileCache::stateOf(const std::string& input) const {
    const bool ours = input.starts_with(libraryMark);
    // The system's hundreds of headers would be slow to hash.
    if (struct stat status{}; input.starts_with("/usr/") && ::stat(input.c_str(), &status) == 0)
        return format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    const auto text =
        readIfPresent(ours ? fs::path(library_ + input.substr(libraryMark.size())) : root_ / input);
    if (!text) return "missing";
    Hasher hasher;
    hasher.add(*text);
    if (!input.starts_with('/') && contains(*text, "__has_include")) {
        for (const fs::path& candidate : candidates_) hasher.add(candidate.string());
    }
    return hasher.hex();
}

Strings CompileCache::keyOf(const Strings& command, const Strings& inputs) {
    Strings key = portable(command);
    std::unordered_set<std::string_view> names;
    std::string& states = key.emplace_back();
    for (const std::string& input : inputs) {
        states.append(input).append(states_.get(input, [&] { return stateOf(input); })) += '\n';
        names.insert(lastPartOf(input));
    }
    // A new file can take the place of one further down the search path.
    for (const fs::path& candidate : candidates_) {
        if (names.contains(lastPartOf(candidate.native()))) key.push_back(candidate);
    }
    return key;
}

std::optional<Compiled> CompileCache::find(const std::string& kind, const Strings& command) {
    const auto listed = cache_.readNote("inputs", portable(command));
    if (!listed) return std::nullopt;
    const Strings inputs = linesOf(*listed);
    const auto folder = cache_.find(kind, keyOf(command, inputs));
    return folder ? std::optional(Compiled{*folder, inputs}) : std::nullopt;
}

Compiled CompileCache::obtain(const std::string& kind, const Strings& command,
                              const Compile& compile) {
    if (auto found = find(kind, command)) return *found;
    const FileLock compiling = cache_.lock("inputs", portable(command));
    if (auto found = find(kind, command)) return *found;

    const FolderSlot draft(cache_.workFolder());
    const auto started = fs::file_time_type::clock::now();
    Strings inputs = portable(compile(draft.path()));
    std::erase_if(inputs, [](const std::string& input) { return input.starts_with(cacheMark); });
    std::ranges::sort(inputs);
    inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
    const Strings key = keyOf(command, inputs);
    for (const std::string& input : inputs) {
        if (input.starts_with('/')) continue;
        const auto saved = fs::last_write_time(root_ / input);
        const bool justSaved = saved >= started && saved <= fs::file_time_type::clock::now();
        if (justSaved || stateOf(input) != states_.get(input, [&] { return stateOf(input); }))
            throw GraderError(input + " changed during the build; run the same command again");
    }
    const fs::path folder = cache_.obtain(kind, key, [&](const fs::path& entry) {
        for (const fs::path& file : filesUnder(draft.path()))
            fs::rename(draft.path() / file, entry / file);
    });
    cache_.writeNote("inputs", portable(command), join(inputs, "\n"));
    return {folder, inputs};
}

}  // namespace assay
