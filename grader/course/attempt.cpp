#include "course/attempt.hpp"

#include "util/hash.hpp"

namespace assay {

std::optional<std::string> bytesOf(const StoredFile& file) {
    std::error_code unreadable;
    const bool fits = fs::file_size(file.location, unreadable) <= keptFileLimit;
    return fits ? readIfPresent(file.location) : std::nullopt;
}

std::string hashOfFiles(const std::vector<AttemptFile>& files) {
    Strings hashes;
    for (const AttemptFile& file : files)
        hashes.push_back(sha256(bytesOf(file).value_or(file.path)));
    std::ranges::sort(hashes);
    return Hasher().add(hashes).hex().substr(0, 16);
}

}  // namespace assay
