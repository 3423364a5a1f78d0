#include "suite/suite_files.hpp"

#include <iostream>

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

fs::path packedFrameworks(const fs::path& root) {
    return root / Assignment::preparedFolder / "frameworks";
}

}  // namespace

bool isOfFramework(const std::string& path) {
    static const Pattern bundled(
        R"((?:^|/)(?:(?:gtest|gmock|googletest|googlemock|catch2)/|(?:gtest|gmock)[-_]\w+\.cc$|catch_amalgamated\.))");
    return frameworkOfInclude(path) || bundled.search(path);
}

std::vector<ProjectFile> suiteFilesOf(const Assignment& assignment, const Problem& problem) {
    const fs::path home = fs::path(Assignment::checksFolder) / problem.id;
    Strings present;
    for (const fs::path& file : assignment.files()) {
        if (file.string().starts_with((home / "").string()))
            present.push_back(file.lexically_relative(home));
    }
    std::vector<fs::path> compiled;
    for (const std::string& listed : problem.suite) {
        bool isFound = false;
        for (const std::string& path : present) {
            isFound = isFound || matchesGlob(listed, path);
            if (matchesGlob(listed, path) && isSourceFile(path) && !isOfFramework(path))
                addOnce(compiled, home / path);
        }
        if (isFound || assignment.isPrepared()) continue;
        refuseLine(assignment.rubric().path, problem.suitePosition,
                   format("'{}' matches no file in {}/; {}", listed, home.string(),
                          suggest(listed, present)));
    }
    return assignment.harnessFiles(compiled, [&](const fs::path& file) {
        return isOfFramework(file.lexically_relative(home));
    });
}

FrameworkSources Frameworks::sources(const Strings& settings) const {
    FrameworkSources sources{{}, std::nullopt, settings};
    if (assignment_.isPrepared()) sources.packed = packedFrameworks(assignment_.root());
    for (const fs::path& file : assignment_.files()) {
        if (isOfFramework(file.filename()))
            sources.ownCopies[file.filename()] = readFile(assignment_.root() / file);
    }
    return sources;
}

std::optional<FrameworkKind> Frameworks::kindOf(const std::vector<ProjectFile>& files) const {
    const std::vector<FrameworkKind> kinds = frameworksUsedBy(files);
    return kinds.empty() ? std::nullopt : std::optional(chooseFramework(kinds, sources({})));
}

std::shared_ptr<const Framework> Frameworks::of(FrameworkKind kind, const Strings& settings) {
    return loaded_.get(format("{} {}", static_cast<int>(kind), join(settings, " ")), [&] {
        return std::make_shared<const Framework>(loadFramework(kind, sources(settings)));
    });
}

void Frameworks::pack(FrameworkKind kind, const fs::path& target) {
    const std::shared_ptr<const Framework> framework = of(kind, {});
    if (!framework->archive.empty())
        std::cerr
            << "This holds a Catch2 that was built for this system, and may not link on an older "
               "one. Put catch_amalgamated.hpp and .cpp beside the suite to suit any.\n";
    packFramework(kind, *framework, packedFrameworks(target));
}

}  // namespace assay
