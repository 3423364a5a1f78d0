#include "harness/data_folders.hpp"

#include "toolchain/installation.hpp"
#include "util/lists.hpp"

namespace assay {

const DataFolders::Shared& DataFolders::sharedOf(const Problem& problem,
                                                 Visibility visibility) const {
    return shared_.get(problem.id + (visibility == Visibility::Visible ? "" : " hidden"), [&] {
        Shared shared{assignment_.dataOf(problem, visibility), ""};
        std::vector<fs::path> files;
        files.reserve(shared.files.size());
        for (const auto& [name, file] : shared.files) files.push_back(file);
        if (!files.empty()) shared.hash = hashOfFiles(assignment_.root(), files);
        return shared;
    });
}

fs::path DataFolders::of(const Problem& problem, const Answer& answer, Visibility visibility) {
    const Shared& shared = sharedOf(problem, visibility);
    Strings key = {problem.id, shared.hash, problem.workingFolder};
    std::vector<SourceFile> own = answer.files;
    std::erase_if(own, [&](const SourceFile& file) {
        return file.use != Use::Data || shared.files.contains(file.name);
    });
    if (shared.files.empty() && own.empty()) return {};
    for (const SourceFile& file : own) append(key, {file.name, file.text});
    return cache_.obtain("data", key, [&](const fs::path& entry) {
        const auto placeOf = [&](const std::string& path) {
            const std::string inside =
                problem.workingFolder.empty() ? "" : problem.workingFolder + "/";
            return path.starts_with(inside) ? entry / "files" / path.substr(inside.size())
                                            : around(entry / "files") / path;
        };
        fs::create_directory(entry / "files");
        for (const auto& [name, file] : shared.files)
            copyFile(assignment_.root() / file, placeOf(name));
        for (const SourceFile& file : own) writeFile(placeOf(file.name), file.text);
    }) / "files";
}

}  // namespace assay
