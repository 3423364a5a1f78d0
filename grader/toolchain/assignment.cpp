#include "toolchain/assignment.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

bool isHeader(const fs::path& file) { return isOneOf(file.extension().string(), {".hpp", ".h"}); }

}  // namespace

Assignment::Assignment(const Rubric& rubric)
    : root_(fs::canonical(rubric.folder())), javaRelease_(rubric.javaRelease) {
    for (const char* folder : {templateFolder, checksFolder}) {
        if (fs::is_directory(root_ / folder) || isPrepared()) continue;
        throw InputError(
            format("{}: there is no {}/ beside it; keep the rubric in its assignment's folder",
                   rubric.path.string(), folder));
    }
    for (const Problem& problem : rubric.problems) {
        for (const Language language : {Language::Cpp, Language::Java}) {
            const std::string& name = problem.fileIn(language);
            const auto stub = readIfPresent(root_ / folderFor(templateFolder, language) / name);
            if (!name.empty()) given_.stubs[name] = decodeText(stub.value_or("")).text;
        }
    }
    for (const Part part : {Part::Headers, Part::Sources}) {
        for (const fs::path& file : provided(part))
            given_.provided[file.filename()] = decodeText(readFile(root_ / file)).text;
    }
    for (const char* folder : {templateFolder, referenceFolder, checksFolder}) {
        for (const fs::path& file : filesUnder(root_ / folder)) {
            if (!has(file, "samples") && !file.filename().string().starts_with('.'))
                files_.push_back(folder / file);
        }
    }
    for (const fs::path& file : files_) {
        if (*file.begin() == checksFolder && file.extension() == ".cpp")
            checkSources_.push_back(file);
    }
}

std::vector<fs::path> Assignment::topLevel(const char* folder, Part part) const {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(root_ / folder, missing)) {
        const fs::path name = entry.path().filename();
        const bool wanted = part == Part::Headers ? isHeader(name) : name.extension() == ".cpp";
        if (wanted && !name.string().starts_with('.')) files.push_back(folder / name);
    }
    std::ranges::sort(files);
    return files;
}

std::vector<fs::path> Assignment::provided(Part part) const {
    std::vector<fs::path> files = topLevel(templateFolder, part);
    // A file that the reference has too is a stub, even if the rubric no longer lists its problem.
    std::erase_if(files, [&](const fs::path& file) {
        return given_.stubs.contains(file.filename()) ||
               (part == Part::Sources && fs::exists(root_ / referenceFolder / file.filename()));
    });
    return files;
}

std::vector<fs::path> Assignment::referenceSources() const {
    return topLevel(referenceFolder, Part::Sources);
}

fs::path Assignment::bindingOf(const Problem& problem, Language language) const {
    fs::path file = fs::path(checksFolder) / problem.id /
                    (language == Language::Cpp ? "binding.hpp" : "Adapter.java");
    if (!fs::exists(root_ / file)) {
        throw InputError(format("{} is missing; it names the functions that {}'s checks call",
                                (root_ / file).string(), problem.id));
    }
    return file;
}

fs::path Assignment::samplesOf(const Problem& problem) {
    return fs::path(checksFolder) / problem.id / "samples";
}

fs::path Assignment::folderFor(const char* folder, Language language) {
    return language == Language::Cpp ? fs::path(folder) : fs::path(folder) / "java";
}

Answer Assignment::ownAnswer(const char* folder, const Problem& problem, Language language) const {
    const fs::path home = root_ / folderFor(folder, language);
    if (!fs::is_regular_file(home / problem.fileIn(language))) return {};
    return findAnswer(readSubmission(home), problem, {given_.provided, {}});
}

}  // namespace assay
