#include "checker/input_files.hpp"

#include "assay/show.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"

namespace assay {

void InputFiles::add(const InputFile& file) {
    constexpr std::size_t longestShown = 400;
    const std::string shown = format("assay::working_folder::write({}, {}{})", show(file.path),
                                     show(file.content.substr(0, longestShown)),
                                     file.content.size() > longestShown ? "…" : "");
    byPath_[file.path] = std::make_shared<Known>(
        Known{file.content, Hasher().add(file.path).add(file.content).hex(), shown});
}

std::vector<InputFile> InputFiles::all() const {
    std::vector<InputFile> files;
    files.reserve(byPath_.size());
    for (const auto& [path, known] : byPath_) files.push_back({path, known->content});
    return files;
}

std::string InputFiles::hash() const {
    std::string hashes;
    for (const auto& [path, known] : byPath_) hashes += known->hash;
    return hashes;
}

std::size_t InputFiles::bytes() const {
    std::size_t sum = 0;
    for (const auto& [path, known] : byPath_) sum += known->content.size();
    return sum;
}

Strings InputFiles::shown() const {
    constexpr std::size_t mostShown = 4;
    Strings statements;
    for (const auto& [path, known] : byPath_) {
        if (statements.size() < mostShown) statements.push_back(known->shown);
    }
    return statements;
}

}  // namespace assay
