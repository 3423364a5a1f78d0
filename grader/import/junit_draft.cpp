#include "import/junit_draft.hpp"

#include <utility>

#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "import/java_stubs.hpp"
#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "source/java_members.hpp"
#include "source/lexer.hpp"
#include "suite/junit_jars.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

bool isJavaSource(const std::string& path) {
    return path.ends_with(".java") &&
           !isOneOf(baseName(path), {"module-info.java", "package-info.java"});
}

bool importsJunit(const std::string& path, const std::string& text) {
    return isJavaSource(path) && junit::isUsedBy({{path, text}});
}

bool isOfJavaTests(const std::string& path, const std::string& text) {
    return importsJunit(path, text) || isInTestFolder(path) ||
           javaPackageOf(text).starts_with("com.gradescope.jh61b");
}

/// One source file, in the solution, the starter or both.
struct JavaSource {
    std::string path;  ///< the starter's, if it has the file
    std::optional<std::string> solved, given;

    const std::string& text() const { return solved ? *solved : given.value(); }
    bool isTest() const { return isOfJavaTests(path, text()); }
    bool isNamedIn(const std::set<std::string>& names) const {
        return std::ranges::any_of(javaMembersOf(text()), [&](const JavaMember& member) {
            return member.kind == JavaMember::Kind::Type && member.parent < 0 &&
                   names.contains(member.names[0]);
        });
    }
};

// An interface, an exception, or a record or enum with nothing of its own, is there to be used.
bool takesWork(const std::string& source) {
    static const Pattern exception(R"(\bextends\s+\w*(?:Exception|Error)\b)");
    const std::vector<JavaMember> members = javaMembersOf(source);
    return std::ranges::any_of(members, [&](const JavaMember& member) {
        if (member.kind != JavaMember::Kind::Method || member.body == 0 || member.parent < 0)
            return false;
        const JavaMember& type = members[member.parent];
        return !exception.search(source.substr(type.begin, type.body - type.begin));
    });
}

bool hasMoreThanMain(const std::string& source) {
    static const Pattern isPrivate(R"(\bprivate\b)");
    return std::ranges::any_of(javaMembersOf(source), [&](const JavaMember& member) {
        return member.kind == JavaMember::Kind::Method && member.body != 0 &&
               member.names[0] != "main" &&
               !isPrivate.search(source.substr(member.begin, member.body - member.begin));
    });
}

int releaseNamedIn(const Files& files) {
    static const Pattern setting(
        R"((?:<(?:maven\.compiler\.)?(?:release|source)>|<java\.version>|sourceCompatibility\W+(?:JavaVersion\.VERSION_)?|JavaLanguageVersion\.of\()\s*(\d+))");
    int release = 0;
    for (const auto& [path, text] : files) {
        if (!isOneOf(baseName(path), {"pom.xml", "build.gradle", "build.gradle.kts"})) continue;
        for (const Match& match : setting.searchAll(text))
            release = std::max(release, match.number(1));
    }
    return release;
}

// With the names of the classes that they use written as in source.
std::string classFilesIn(const std::string& jar) {
    ArchiveAllowance allowance{100'000, 1024 * mebibyte};
    ArchiveReader reader(std::string_view(jar), allowance);
    std::string bytes;
    while (const auto entry = reader.next()) {
        if (entry->path.ends_with(".class"))
            reader.read([&](std::string_view piece) { bytes += piece; });
    }
    std::ranges::replace(bytes, '/', '.');
    return bytes;
}

// The points of each test with an annotation such as `@Grade(2)` or `@Graded(points = 2)`, by its
// class and name. Another annotation may look the same, such as `@GradeLevel(3)`.
std::map<std::string, std::set<std::string>> javaWeightsIn(const std::string& source) {
    static const Pattern weighted(
        R"(@[\w.]*(?:Grade|Scor|Point|Weight)\w*\s*\((?:[^()]*\b(?:value|points|max_score|weight)\s*=)?)"
        R"(\s*([\w.][^,)=]*)[,)])");
    const std::string code = lexSource(source).code;
    const std::vector<JavaMember> members = javaMembersOf(source);
    std::map<std::string, std::set<std::string>> weights;
    for (const JavaMember& member : members) {
        if (member.kind != JavaMember::Kind::Method || member.body == 0) continue;
        const std::string head = code.substr(member.begin, member.body - member.begin);
        for (const Match& match : weighted.searchAll(head))
            weights[checkNameOf(member, members)].emplace(trim(match[1]));
    }
    return weights;
}

class JunitDrafter {
public:
    explicit JunitDrafter(const CourseFolder& course) : course_(course) {
        for (const auto& [path, text] : course.starter.value_or(Files())) {
            if (isJavaSource(path)) add(path, text).given = text;
            if (isJavaSource(path) || isHandout(path)) briefed_.merge(wordsIn(text));
        }
        for (const auto& [path, text] : course.solution) {
            if (isJavaSource(path)) add(path, text).solved = text;
        }
    }

    Draft run(Builder builder) && {
        draft_.title = titleOf(course_);
        draft_.language = Language::Java;
        draft_.decisions = course_.notes;
        draft_.starter = course_.starter.value_or(Files());
        draft_.withheld = course_.withheld;
        draft_.course = course_.solution;
        draft_.course.insert(draft_.starter.begin(), draft_.starter.end());
        draft_.javaRelease = releaseNamedIn(draft_.course);
        if (course_.starter) draft_.stubs.emplace();
        if (hasJunitTests(course_)) {
            takeTests();
        } else {
            problem_.judge = DraftProblem::Judge::LikeReference;
        }
        takeCode();
        if (problem_.files.empty()) {
            throw InputError(
                format("{}: {} name the solution's folder, and the starter's with --starter",
                       course_.path.string(),
                       problem_.isGenerated()
                           ? "it has no tests, and no method but main is left for students to "
                             "write. For a whole program, add inputs as NAME.in. Otherwise"
                           : "nothing that its tests use is left for students to write;"));
        }
        takeOtherFiles();
        if (builder == Builder::Course) makeTestsCommands();
        Hasher hasher;
        for (const auto& [path, text] : draft_.reference) hasher.add(text);
        draft_.seed = hasher.number() % 1'000'000'000'000 + 1;
        problem_.id = idFrom(lowerCase(fs::path(problem_.files[0]).stem().string()));
        draft_.problems = {std::move(problem_)};
        return std::move(draft_);
    }

private:
    JavaSource& add(const std::string& path, const std::string& text) {
        const std::string name = javaPackageOf(text) + "." + baseName(path);
        JavaSource& source = sources_.try_emplace(name, JavaSource{path}).first->second;
        if (source.solved && *source.solved != text) {
            throw InputError(
                format("{}: {} and {} are the same class; import one solution's folder",
                       course_.path.string(), source.path, path));
        }
        return source;
    }

    void takeWeights(const JavaSource& source) {
        static const Pattern number(R"((?:(\d+)\.?|(\d*)(\.\d+))[dDfF]?)");
        for (const auto& [test, found] : javaWeightsIn(source.text())) {
            const std::string points = join(Strings(found.begin(), found.end()), "` or `");
            if (const Match parts = number.fullMatch(points)) {
                const std::string whole = parts[1] + parts[2];
                problem_.weights[test] = (whole.empty() ? "0" : whole) + parts[3];
            } else {
                draft_.faults.push_back(
                    format("{}: the points of {} are `{}`, which is not one plain number; set them "
                           "in rubric.yaml.",
                           source.path, test, points));
            }
        }
    }

    void takeTests() {
        for (const auto& [name, source] : sources_) {
            if (!source.isTest()) continue;
            problem_.suite.push_back(source.path);
            draft_.course[source.path] = problem_.tests[source.path] = source.text();
            if (source.given) problem_.starterTests[source.path] = *source.given;
            tested_.merge(namesIn(source.text()));
            takeWeights(source);
        }
    }

    bool changesStarter() const {
        return std::ranges::any_of(sources_, [&](const auto& source) {
            return source.second.given && isStudents(source.second);
        });
    }

    bool isStudents(const JavaSource& source) const {
        if (!course_.studentsFiles.empty()) return has(course_.studentsFiles, source.path);
        if (source.given)
            return source.solved &&
                   wordsOf(tokenize(*source.solved).code) != wordsOf(tokenize(*source.given).code);
        if (problem_.isGenerated())
            return hasMoreThanMain(source.text()) &&
                   (course_.starter ? source.isNamedIn(briefed_) || !changesStarter()
                                    : takesWork(source.text()));
        return source.isNamedIn(tested_) && (course_.starter || takesWork(source.text()));
    }

    void takeCode() {
        static const Pattern threads(
            R"(\b(?:Thread\s*[({]|extends\s+Thread\b|Executors?\b|ForkJoin|CompletableFuture|parallel\w*\s*\(|Timer\s*\())");
        Strings helpers;
        for (const auto& [name, source] : sources_) {
            draft_.usesThreads =
                draft_.usesThreads || threads.search(lexSource(source.text()).code);
            if (source.isTest()) continue;
            if (isStudents(source)) {
                problem_.files.push_back(source.path);
                draft_.reference[source.path] = source.text();
                if (source.given) draft_.stubs.value()[source.path] = *source.given;
            } else if (source.given) {
                draft_.provided[source.path] = *source.given;
            } else {
                helpers.push_back(name);
            }
        }
        if (!course_.starter) provideWhatStubsNeed(helpers);
        for (std::string& name : helpers) {
            const JavaSource& helper = sources_.at(name);
            draft_.reference[helper.path] = helper.text();
            name = helper.path;
        }
        if (helpers.empty()) return;
        draft_.decisions.push_back(
            format("Only the solution has {}. Students may add files; to require these, "
                   "list them under 'files'.",
                   join(helpers, ", ")));
    }

    void provideWhatStubsNeed(Strings& helpers) {
        std::set<std::string> needed;
        for (const auto& [path, text] : problem_.tests) {
            if (!saysHidden(path)) needed.merge(namesIn(text));
        }
        for (const std::string& path : problem_.files)
            needed.merge(namesIn(javaStubOf(draft_.reference.at(path), PrivateParts::Dropped)));
        for (std::size_t known = 0; std::exchange(known, helpers.size()) != helpers.size();) {
            std::erase_if(helpers, [&](const std::string& name) {
                const JavaSource& source = sources_.at(name);
                if (!source.isNamedIn(needed)) return false;
                // A base class with work in it is the student's too.
                const bool isWork = takesWork(source.text());
                (isWork ? draft_.reference : draft_.provided)[source.path] = source.text();
                if (isWork) problem_.files.push_back(source.path);
                needed.merge(namesIn(isWork ? javaStubOf(source.text(), PrivateParts::Dropped)
                                            : source.text()));
                return true;
            });
        }
    }

    // A jar that has a class of the course's own was built from it. `users` is the text of the code
    // and of the libraries that are known to be needed.
    bool isLibrary(const std::string& path, const std::string& bytes,
                   const std::string& users) const {
        std::set<std::string> packages;
        for (const std::string& name : junit::classesIn({.files = {{path, bytes}}})) {
            const std::size_t dot = name.rfind('.');
            if (sources_.contains((dot == std::string::npos ? "." : "") + name + ".java") &&
                !name.starts_with("com.gradescope."))
                return false;
            packages.insert(dot == std::string::npos ? name : name.substr(0, dot + 1));
        }
        packages.erase("module-info");
        return std::ranges::any_of(packages,
                                   [&](const std::string& one) { return contains(users, one); });
    }

    void takeLibraries() {
        std::string users;
        for (const auto& [name, source] : sources_) users += source.text();
        for (std::size_t known = 0; std::exchange(known, users.size()) != users.size();) {
            std::erase_if(draft_.unplaced, [&](const auto& file) {
                const auto& [path, bytes] = file;
                if (!path.ends_with(".jar") || junit::isOfJunit(path) ||
                    !isLibrary(path, bytes, users))
                    return false;
                problem_.tests["lib/" + baseName(path)] = bytes;
                users += classFilesIn(bytes);
                return true;
            });
        }
    }

    void takeOtherFiles() {
        for (const auto& [path, bytes] : draft_.course) {
            if (path.ends_with(".java") || isInBuildFolder(path)) continue;
            if (draft_.starter.contains(path)) {
                draft_.provided[path] = draft_.starter.at(path);
            } else if (!course_.starter && isHandout(path)) {
                draft_.provided[path] = bytes;
            } else {
                draft_.unplaced[path] = bytes;
            }
        }
        takeLibraries();
    }

    // JUnit's own launcher then runs them, as an extension that loads classes itself needs.
    void makeTestsCommands() {
        static const Pattern test(R"(@[\w.]*Test(?:Factory)?\b)"), base(R"(\babstract\s+class\b)");
        problem_.judge = DraftProblem::Judge::Commands;
        draft_.starterHasTests = !std::exchange(problem_.starterTests, {}).empty();
        for (const auto& [path, bytes] : std::exchange(problem_.tests, {})) {
            if (path.ends_with(".jar")) draft_.provided[path] = bytes;
        }
        for (const std::string& path : std::exchange(problem_.suite, {})) {
            const std::string code = lexSource(draft_.course.at(path)).code;
            const Match first = test.search(code);
            if (first && !base.search(code.substr(0, first.position)))
                problem_.found.push_back({path, FoundTest::Kind::Junit});
        }
    }

    const CourseFolder& course_;
    std::map<std::string, JavaSource> sources_;  ///< by package and file name
    std::set<std::string> tested_;               ///< every word of the tests
    std::set<std::string> briefed_;              ///< and of the starter
    Draft draft_;
    DraftProblem problem_{.judge = DraftProblem::Judge::Suite};
};

}  // namespace

bool hasJunitTests(const CourseFolder& course) {
    const auto hasAny = [](const Files& files) {
        return std::ranges::any_of(
            files, [](const auto& file) { return importsJunit(file.first, file.second); });
    };
    return hasAny(course.solution) || hasAny(course.starter.value_or(Files()));
}

Draft draftOfJavaCourse(const CourseFolder& course, Builder builder) {
    return JunitDrafter(course).run(builder);
}

}  // namespace assay::importing
