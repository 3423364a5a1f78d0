#pragma once

#include <optional>
#include <set>

#include "model/project.hpp"
#include "util/files.hpp"

namespace assay {

enum class FrameworkKind { GoogleTest, Catch2, Catch3, Doctest };

/// The framework whose header an include names, if any.
std::optional<FrameworkKind> frameworkOfInclude(const std::string& name);
/// Those that these files include. Under a condition, a suite may include one version or another.
std::vector<FrameworkKind> frameworksUsedBy(const std::vector<ProjectFile>& files);

/// A test with `canaryFailures` assertions that must all fail, under a name that `canaryName`
/// gives.
std::string canaryTest(FrameworkKind kind, int number, const std::set<std::string>& suitesMacros);
std::string canaryName(FrameworkKind kind, int number);
constexpr int canaryFailures = 3;

/// Where a framework's files can come from.
struct FrameworkSources {
    std::map<std::string, std::string> ownCopies;  ///< the course's single headers, by their names
    std::optional<fs::path> packed;                ///< a kit's folder of them
    Strings settings;                              ///< `#define` lines that configure it
};

/// The one that the course has a copy of, or else the first that is installed.
FrameworkKind chooseFramework(const std::vector<FrameworkKind>& kinds,
                              const FrameworkSources& sources);
/// The framework with its driver. One that is not installed is a GraderError that names its
/// package.
Framework loadFramework(FrameworkKind kind, const FrameworkSources& sources);
/// Writes what `loadFramework` needs to find under `packed`.
void packFramework(FrameworkKind kind, const Framework& framework, const fs::path& packed);

struct FrameworkStatus {
    std::string name, package;
    bool isInstalled = false;
};

std::vector<FrameworkStatus> installedFrameworks();

}  // namespace assay
