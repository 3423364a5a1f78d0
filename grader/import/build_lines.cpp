#include "import/build_lines.hpp"

#include "import/file_roles.hpp"
#include "import/test_files.hpp"
#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "source/file_kinds.hpp"
#include "source/java_members.hpp"
#include "suite/junit_jars.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr const char* answerLibrary = "answer.a";

std::string shellWords(Strings words) {
    for (std::string& word : words) word = shellWord(word);
    return join(words, " ");
}

// The test, and the helpers that define what it uses, at any remove.
Strings sourcesOfTest(const std::string& path, const Files& others) {
    Strings sources = {path};
    for (std::size_t next = 0; next < sources.size(); ++next) {
        std::string text = others.at(sources[next]);
        for (const auto& [header, declared] : others) {
            if (isHeaderFile(header) && isIncludedBy(text, header)) text += "\n" + declared;
        }
        const std::set<std::string> names = namesIn(text);
        for (const auto& [other, code] : others) {
            if (isSourceFile(other) && isNamedAsTest(other) && !isTestProgram(code, others) &&
                !isIncludedBy(text, other) && definesAnyOf(code, names))
                addOnce(sources, other);
        }
    }
    return sources;
}

}  // namespace

OwnBuild::OwnBuild(const Draft& draft, const DraftProblem& problem, const Files& files)
    : draft_(draft), problem_(problem), files_(files) {
    for (const auto& [path, text] : files) {
        const bool isOwn = has(problem.files, path);
        if (!isSourceFile(path) || (!isOwn && isNamedAsTest(path))) continue;
        if (!definesMain(text)) {
            // A student may do without a file that only the solution has.
            if (isOwn || !draft.reference.contains(path)) sources_.push_back(path);
        } else if (isOwn || path == problem.main) {
            mains_.push_back(path);
        }
    }
}

std::string OwnBuild::compiler(const Strings& sources, const Files& others) const {
    const bool isCpp = draft_.language == Language::Cpp ||
                       std::ranges::any_of(sources, [](const std::string& path) {
                           return languageOfFile(path)->language == Language::Cpp;
                       });
    Strings words = {isCpp ? "g++" : "gcc", "-g", "-w", "-fsanitize=address,undefined",
                     "-fno-sanitize-recover=all"};
    const auto standard = std::ranges::find_if(
        draft_.standards, [&](const std::string& one) { return contains(one, "++") == isCpp; });
    if (standard != draft_.standards.end() || isCpp)
        words.push_back("-std=" + (standard != draft_.standards.end() ? *standard : "c++20"));
    if (draft_.usesThreads) words.emplace_back("-pthread");
    for (const std::string& flag : draft_.flags) {
        if (flag.starts_with("-D")) words.push_back(flag);
    }
    const auto addFolderOf = [&](const std::string& path) {
        addOnce(words, "-I" + (contains(path, "/") ? folderOf(path) : "."));
    };
    for (const auto& [path, text] : files_) {
        if (isHeaderFile(path) || has(problem_.files, path)) addFolderOf(path);
    }
    for (const auto& [path, text] : others) {
        if (isHeaderFile(path) && std::ranges::any_of(sources, [&, &path = path](auto& source) {
                return isIncludedBy(others.at(source), path);
            }))
            addFolderOf(path);
    }
    return shellWords(words);
}

// Lists of sources to try compiling. The first also takes in the files that a student has added.
Strings OwnBuild::listsOf(const Strings& sources) const {
    Strings globs, all = sources;
    for (const auto& [path, text] : draft_.reference) {
        if (!isSourceFile(path)) continue;
        addOnce(globs, fs::path(path).parent_path() / ("*" + fs::path(path).extension().string()));
        if (!definesMain(text)) addOnce(all, path);
    }
    Strings lists;
    if (!globs.empty() && !sources.empty()) {
        lists.push_back(format(R"($({{ ls {}; grep -sL '\bmain *(' {}; }} | sort -u))",
                               shellWords(sources), join(globs, " ")));
    }
    if (!all.empty()) lists.push_back(shellWords(all));
    return lists;
}

Strings OwnBuild::library() const {
    Strings sources = sources_, lines;
    append(sources, mains_);
    if (draft_.language == Language::Java) {
        const std::string jars =
            classPath().size() == 1 ? "" : format("-cp {} ", shellWord(join(classPath(), ":")));
        return {format("javac -nowarn -d . {}{}", jars, shellWords(sources))};
    }
    // The student's main must not clash with a test's.
    for (const std::string& list : listsOf(sources)) {
        lines.push_back(format("{} -Dmain=answer_main -c {} && ar rcs {} *.o", compiler({}), list,
                               answerLibrary));
    }
    if (lines.empty()) lines.push_back(format("ar rcs {}", answerLibrary));
    return lines;
}

Strings OwnBuild::program(const std::string& path) const {
    if (draft_.language == Language::Java) return library();
    Strings sources = sources_, lines;
    if (!problem_.main.empty()) sources.push_back(problem_.main);
    const std::string folder =
        isInBuildFolder(path) ? format("mkdir -p {} && ", shellWord(folderOf(path))) : "";
    for (const std::string& list : listsOf(sources))
        lines.push_back(format("{}{} -o {} {} -lm", folder, compiler({}), shellWord(path), list));
    return lines;
}

std::string OwnBuild::test(const std::string& path, const Files& others) const {
    if (draft_.language == Language::Java) {
        return format("javac -nowarn -d . -cp .:{} {}",
                      shellWord(contains(path, "/") ? folderOf(path) : "."), shellWord(path));
    }
    const Strings sources = sourcesOfTest(path, others);
    return format("{} -o test.bin {} {} -lm", compiler(sources, others), shellWords(sources),
                  answerLibrary);
}

std::string OwnBuild::launchOfTest(const std::string& path, const std::string& text) const {
    if (draft_.language != Language::Java) return "test.bin";
    static const Pattern package(R"((?m)^\s*package\s+([\w.]+))");
    const Match match = package.search(text);
    return "java -ea " + (match ? match[1] + "." : "") + fs::path(path).stem().string();
}

Strings OwnBuild::classPath() const {
    Strings places = {"."};
    for (const auto& [path, bytes] : files_) {
        if (path.ends_with(".jar") && !junit::isOfJunit(path)) places.push_back(path);
    }
    return places;
}

std::string OwnBuild::junitTest(const std::string& path) const {
    const std::string package = javaPackageOf(draft_.course.at(path));
    fs::path root = fs::path(path).parent_path();
    for (std::size_t depth = package.empty() ? 0 : split(package, ".").size(); depth > 0; --depth)
        root = root.parent_path();
    // A student's own version of a class of the tests must not take its place.
    return format(
        "export CLASSPATH=$(realpath -ms .tests {} /usr/share/java/"
        "{{junit-platform-console-standalone,hamcrest,assertj-core}}.jar | paste -sd:); "
        "javac -nowarn -d .tests -Xprefer:source -sourcepath {} {} && "
        "java -ea org.junit.platform.console.ConsoleLauncher --reports-dir . -c {}",
        shellWords(classPath()), shellWord(root.empty() ? "." : root.string()), shellWord(path),
        shellWord((package.empty() ? "" : package + ".") + fs::path(path).stem().string()));
}

std::string CourseBuild::line(const std::string& target) const {
    const std::string goal = target.empty() ? "" : " " + shellWord(target);
    if (!isCMake) return (folder.empty() ? "make" : "make -C " + shellWord(folder)) + goal;
    return format("cmake -S {} -B build && cmake --build build{}{}",
                  folder.empty() ? "." : shellWord(folder), goal.empty() ? "" : " --target", goal);
}

std::string CourseBuild::targetOf(const std::string& program) const {
    return isCMake ? baseName(program)
                   : fs::path(program).lexically_relative(folder.empty() ? "." : folder).string();
}

std::vector<CourseBuild> courseBuildsIn(const Files& files, const std::string& nearTo) {
    std::vector<CourseBuild> builds;
    for (const auto& [path, text] : files) {
        const bool isProject = isCMakeFile(path) && contains(lowerCase(text), "project");
        if ((isMakefile(path) || isProject) && !isInBuildFolder(path))
            builds.push_back({folderOf(path), isProject});
    }
    std::ranges::stable_sort(builds, {}, [&](const CourseBuild& build) {
        const bool isAbove = build.folder.empty() || nearTo.starts_with(build.folder + "/");
        return std::tuple(!isAbove, isAbove ? -std::ssize(build.folder) : 0, build.isCMake);
    });
    constexpr std::size_t mostBuilds = 4;
    builds.resize(std::min(builds.size(), mostBuilds));
    return builds;
}

bool isBuildFile(const std::string& path) {
    static const Pattern name(
        R"((?i)(?:.*/)?(?:makefile.*|.*\.(?:mk|cmake|ld|map|(?:h|hpp)\.in)))");
    return isMakefile(path) || isCMakeFile(path) || name.fullMatch(path);
}

}  // namespace assay::importing
