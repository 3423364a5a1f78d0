#include "suite/junit_jars.hpp"

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::junit {
namespace {

struct Library {
    std::string title, package;
    std::string usedIf;  ///< a pattern in the tests' code
    Strings jars;
    std::string ownCopy;  ///< a pattern of the name of a course's jar that takes its place
};

const std::vector<Library>& libraries() {
    static const std::vector<Library> table = {
        {"JUnit 4", "junit4", R"(\borg\.junit\.(?:[^jp]|$)|\bjunit\.framework\b)", {"junit4"}, ""},
        {"JUnit 5",
         "junit5",
         R"(\borg\.junit\.jupiter\b)",
         {"junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params",
          "junit-platform-commons", "junit-platform-engine", "junit-platform-launcher",
          "opentest4j", "apiguardian-api", "univocity-parsers"},
         ""},
        {"Hamcrest",
         "libhamcrest-java",
         R"(\borg\.hamcrest\b|\borg\.junit\.(?:[^jp]|$)|\bjunit\.framework\b)",
         {"hamcrest"},
         R"(hamcrest-[2-9].*)"},
        {"AssertJ",
         "libassertj-core-java",
         R"(\borg\.assertj\b)",
         {"assertj-core"},
         "assertj-core.*"},
        {"",
         "libbyte-buddy-java",
         R"(\borg\.assertj\.core\.api\.(?:\w*Soft|Assumptions|\*))",
         {"byte-buddy"},
         R"(byte-buddy-\d.*)"}};
    return table;
}

fs::path installedJar(const std::string& name) {
    return fs::path("/usr/share/java") / (name + ".jar");
}

fs::path packedJars(const Problem& problem) {
    return fs::path(Assignment::preparedFolder) / "frameworks" / ("junit-" + problem.id);
}

std::vector<fs::path> jarsOfCourse(const Assignment& assignment, const Problem& problem) {
    const std::string home = (fs::path(Assignment::checksFolder) / problem.id / "").string();
    std::vector<fs::path> jars;
    for (const fs::path& file : assignment.files()) {
        const bool isGiven =
            *file.begin() == Assignment::templateFolder || file.string().starts_with(home);
        if (isGiven && file.extension() == ".jar" && !isOfJunit(file)) jars.push_back(file);
    }
    return jars;
}

}  // namespace

bool isOfJunit(const std::string& jar) {
    static const Pattern ofJunit(
        R"((?:org\.)?(?:junit|opentest4j|apiguardian|hamcrest[-.](?:core|all|library)|gradle-wrapper|maven-wrapper).*)");
    return static_cast<bool>(ofJunit.fullMatch(baseName(jar)));
}

bool isUsedBy(const std::vector<ProjectFile>& files) {
    static const Pattern used(R"(\borg\.junit\b|\bjunit\.framework\b)");
    return std::ranges::any_of(files, [](const ProjectFile& file) {
        return static_cast<bool>(used.search(lexSource(file.text).code));
    });
}

Framework loadJars(const Assignment& assignment, const Problem& problem,
                   const std::vector<ProjectFile>& tests) {
    Framework jars;
    for (const fs::path& file : jarsOfCourse(assignment, problem)) {
        jars.units.push_back(file);
        jars.files[file] = readFile(assignment.root() / file);
    }
    const fs::path packed = assignment.root() / packedJars(problem);
    for (const fs::path& file : filesUnder(packed))
        jars.files["ours" / file] = readFile(packed / file);
    std::string code;
    for (const ProjectFile& file : tests) code += lexSource(file.text).code;
    for (const Library& library : assignment.isPrepared() ? std::vector<Library>() : libraries()) {
        const auto replacesIt = [&](const std::string& jar) {
            return static_cast<bool>(Pattern(library.ownCopy).fullMatch(baseName(jar)));
        };
        if (!Pattern(library.usedIf).search(code) || std::ranges::any_of(jars.units, replacesIt))
            continue;
        for (const std::string& name : library.jars) {
            if (!fs::exists(installedJar(name))) {
                throw GraderError(
                    format("the tests need {}, which is not installed: sudo apt install {}",
                           installedJar(name).string(), library.package));
            }
            jars.files["ours/" + name + ".jar"] = readFile(installedJar(name));
        }
    }
    Hasher hasher;
    for (const auto& [path, bytes] : jars.files) hasher.add(path).add(bytes);
    jars.hash = hasher.hex();
    return jars;
}

void packJars(const Framework& jars, const Problem& problem, const fs::path& target) {
    for (const auto& [path, bytes] : jars.files)
        writeFile(
            has(jars.units, path) ? target / path : target / packedJars(problem) / baseName(path),
            bytes);
}

std::set<std::string> classesIn(const Framework& jars) {
    std::set<std::string> classes;
    for (const auto& [path, bytes] : jars.files) {
        if (has(jars.units, path) || contains(path, "byte-buddy")) continue;
        ArchiveAllowance allowance{100'000, 1024 * mebibyte};
        ArchiveReader reader(std::string_view(bytes), allowance);
        while (const auto entry = reader.next()) {
            if (entry->path.ends_with(".class") && !contains(entry->path, "$"))
                classes.insert(
                    replaceAll(fs::path(entry->path).replace_extension().string(), "/", "."));
        }
    }
    return classes;
}

std::vector<FrameworkStatus> installedJars() {
    std::vector<FrameworkStatus> all;
    for (const Library& library : libraries()) {
        if (!library.title.empty())
            all.push_back(
                {library.title, library.package, fs::exists(installedJar(library.jars[0]))});
    }
    return all;
}

}  // namespace assay::junit
