#include "toolchain/java/junit_support.hpp"

#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr const char* mergedJar = "support/junit/junit.jar";

std::string placeOfCourseJar(std::size_t index) {
    return format("support/junit/course-{}.jar", index);
}

}  // namespace

JunitSupport::JunitSupport(const Machine& machine, const Jdk& jdk, const JavaSupport& support)
    : machine_(machine),
      jdk_(jdk),
      support_(support),
      sources_(installation::library("runner/junit")),
      driverHash_(support.runnerHash() + hashOfFolder(sources_)) {}

std::string JunitSupport::classPath(const Framework& jars, const std::string& prefix) {
    Strings paths = {prefix + mergedJar};
    for (std::size_t index = 0; index < jars.units.size(); ++index)
        paths.push_back(prefix + placeOfCourseJar(index));
    return join(paths, ":");
}

// Assay's own jars are merged into one, as their manifests name jars that the sandbox lacks.
Recipe JunitSupport::recipeFor(const Framework& jars) const {
    const auto includes = [&](const char* name) {
        return jars.files.contains(format("ours/{}.jar", name));
    };
    Recipe recipe;
    for (const auto& [path, bytes] : jars.files) {
        if (has(jars.units, path)) continue;
        recipe.steps.push_back(
            {{jdk_.tool("jar"), "xf", "../" + path, "org", "junit", "com", "net"},
             "cannot unpack " + path,
             "classes"});
    }
    const std::string runner = format("../{}", JavaSupport::jar);
    Strings driver = {"-cp", runner + ":.", "-d", "."};
    Strings rehearsal = {"-cp", classPath(jars, "../"), "-d", "../rehearsal"};
    Strings rehearsed;
    for (const char* name : {"Driver", "GradedTest", "Suite", "SuiteRehearsal"})
        driver.push_back(sources_ / format("driver/{}.java", name));
    for (const auto& [jar, name] :
         {std::pair{"junit4", "4"}, {"junit-jupiter-api", "5"}, {"assertj-core", "AssertJ"}}) {
        if (!includes(jar)) continue;
        if (isDigits(name)) driver.push_back(sources_ / format("driver/Driver{}.java", name));
        rehearsed.push_back(sources_ / format("rehearsal/With{}.java", name));
    }
    append(rehearsal, rehearsed);
    const std::string quickly =
        "-XX:SharedArchiveFile=" + support_.pathOf(JavaSupport::compilerArchive).string();
    append(recipe.steps, {{jdk_.forRunner().javac({quickly}, driver),
                           "the driver for JUnit does not compile", "classes"},
                          {{jdk_.tool("jar"), "c0f", format("../{}", mergedJar), "."},
                           "JUnit could not be packed",
                           "classes"},
                          {jdk_.forRunner().javac({quickly}, rehearsal),
                           "a simple JUnit test does not compile", "classes"},
                          {jdk_.java({format("-XX:ArchiveClassesAtExit=../{}", archive),
                                      "-Dassay.suite=/With4.java\n/With5.java", "-cp",
                                      runner + ":" + classPath(jars, "../"), "assay.SuiteRehearsal",
                                      "../rehearsal"}),
                           "JUnit does not start", "classes"}});
    return recipe;
}

fs::path JunitSupport::folderOf(const Framework& jars) const {
    const Recipe recipe = recipeFor(jars);
    // An archive serves only the very files that it was made with.
    const fs::path runner = support_.pathOf(JavaSupport::jar);
    return machine_.cache().obtain(
        "junit", recipe.key({driverHash_, jars.hash, identityOf(runner)}, machine_.cache()),
        [&](const fs::path& folder) {
            for (const auto& [path, bytes] : jars.files) {
                const auto own = std::ranges::find(jars.units, path);
                writeFile(
                    folder / (own == jars.units.end() ? path
                                                      : placeOfCourseJar(own - jars.units.begin())),
                    bytes);
            }
            writeFile(
                folder / "classes/META-INF/services/org.junit.jupiter.api.extension.Extension",
                "assay.Driver5$Skipper\n");
            fs::create_directories((folder / mergedJar).parent_path());
            linkOrCopy(runner, folder / JavaSupport::jar);
            recipe.follow(machine_, folder);
            for (const char* spare : {"classes", "ours", "rehearsal", JavaSupport::jar})
                fs::remove_all(folder / spare);
        });
}

void JunitSupport::copyIn(const Framework& jars, const Workspace& workspace) const {
    const fs::path folder = folderOf(jars);
    fs::remove_all((workspace.path() / mergedJar).parent_path());
    for (const std::string& jar : split(classPath(jars), ":")) workspace.copyIn(folder / jar, jar);
    if (machine_.takes(Shortcut::JavaArchives) && fs::exists(folder / archive))
        workspace.copyIn(folder / archive, archive);
}

std::string JunitSupport::sourcesOf(const Project& project) {
    const bool hasSuite = findBy(project.files, &ProjectFile::owner, FileOwner::Harness) != nullptr;
    Strings tests;
    for (const ProjectFile& file : project.files) {
        if (file.owner == (hasSuite ? FileOwner::Harness : FileOwner::Student))
            tests.push_back(stagedPath(file));
    }
    return join(tests, "\n");
}

}  // namespace assay
