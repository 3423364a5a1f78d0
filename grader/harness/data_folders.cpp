#include "harness/data_folders.hpp"

#include "toolchain/installation.hpp"
#include "util/lists.hpp"

namespace assay {

const DataFolders::Shared& DataFolders::sharedOf(const Problem& problem) const {
    return shared_.get(problem.id, [&] {
        Shared shared{assignment_.dataOf(problem), ""};
        std::vector<fs::path> files;
        files.reserve(shared.files.size());
        for (const auto& [name, file] : shared.files) files.push_back(file);
        if (!files.empty()) shared.hash = hashOfFiles(assignment_.root(), files);
        return shared;
    });
}

fs::path DataFolders::of(const Problem& problem, const Answer& answer) {
    const Shared& shared = sharedOf(problem);
    Strings key = {problem.id, shared.hash};
    std::vector<SourceFile> own = answer.files;
    std::erase_if(own, [&](const SourceFile& file) {
        return file.use != Use::Data || shared.files.contains(file.name);
    });
    if (shared.files.empty() && own.empty()) return {};
    for (const SourceFile& file : own) append(key, {file.name, file.text});
    return cache_.obtain("data", key, [&](const fs::path& entry) {
        for (const auto& [name, file] : shared.files)
            copyFile(assignment_.root() / file, entry / "files" / name);
        for (const SourceFile& file : own) writeFile(entry / "files" / file.name, file.text);
    }) / "files";
}

}  // namespace assay
