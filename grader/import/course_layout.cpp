#include "import/course_layout.hpp"

#include <utility>

#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "intake/file_names.hpp"
#include "source/declarations.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

/// From a solution's file to the path at which students write it.
using Moves = std::map<std::string, std::string>;

std::string withoutSolutionMark(const std::string& path) {
    static const Pattern marked(
        R"((?i)(.*[^/])[-_.](?:solution|soln?)(\.\w+)|(.*/)?(?:solution|soln?)[-_]([^/]+))");
    const Match match = marked.fullMatch(path);
    return match && isCode(path) ? match[1] + match[2] + match[3] + match[4] : path;
}

bool hasNamesakesIn(const Files& files, const std::string& solution, const std::string& folder) {
    return std::ranges::any_of(files, [&](const auto& file) {
        return file.first.starts_with(solution) && isCode(file.first) &&
               !isNamedAsTest(file.first) &&
               files.contains(folder + withoutSolutionMark(file.first.substr(solution.size())));
    });
}

std::optional<std::string> starterFolderIn(const Files& files, const std::string& solution) {
    static const Pattern named(
        R"((?i)^(?:starter|skel|skeleton|support|template|handout|student|stub|exercise|src)s?(?:[-_](?:code|files))?/)");
    for (const auto& [path, bytes] : files) {
        const Match folder = named.search(path);
        if (folder && hasNamesakesIn(files, solution, folder[0])) return folder[0];
    }
    return hasNamesakesIn(files, solution, "") ? std::optional<std::string>("") : std::nullopt;
}

// A test or a build that names the folder expects the work there.
bool isUsedInPlace(const Files& files, const std::string& solution) {
    const Pattern use(format(R"(\b{0}/|(?:from|import|cd|-C|subdirectory\()\s*(?:\.\./)*{0}\b)",
                             solution.substr(0, solution.size() - 1)));
    return std::ranges::any_of(files, [&](const auto& file) {
        const std::string& path = file.first;
        return !path.starts_with(solution) &&
               (isCode(path) || isMakefile(path) || isCMakeFile(path) || path.ends_with(".run")) &&
               use.search(file.second);
    });
}

// Moves a `solution.py` that no test names to the name of the one program that the tests run.
Moves movesOfUnnamedSolution(const Files& files) {
    static const Pattern unnamed(R"((?i)solution(?:\d+\w*)?\.py)");
    static const Pattern quoted(R"(["'](?:\./)?([\w-]+\.py)\b)");
    std::string solution, tests;
    for (const auto& [path, text] : files) {
        if (solution.empty() && unnamed.fullMatch(path)) solution = path;
        if (isNamedAsTest(path) && path.ends_with(".py")) tests += text + "\n";
    }
    if (solution.empty() || refersTo(tests, solution)) return {};
    Strings sought;
    for (const Match& name : quoted.searchAll(tests)) addOnce(sought, name[1]);
    for (const auto& [path, text] : files) {
        if (path.ends_with(".py") && refersTo(tests, path)) addOnce(sought, path);
    }
    std::erase_if(sought, isNamedAsTest);
    return sought.size() == 1 ? Moves{{solution, sought[0]}} : Moves();
}

// Moves a source such as `solution.c` onto the file beside it that has the same functions, and that
// a test or the build uses instead.
Moves movesOfUnnamedSources(const Files& files) {
    const auto isUsed = [&](const std::string& path) {
        return std::ranges::any_of(files, [&](const auto& file) {
            const bool isUser = isMakefile(file.first) || isCMakeFile(file.first) ||
                                (isCode(file.first) && isNamedAsTest(file.first));
            return isUser && refersTo(file.second, path);
        });
    };
    Moves moves;
    for (const auto& [path, text] : files) {
        if (!isSourceFile(path) || lowerCase(fs::path(path).stem().string()) != "solution" ||
            isUsed(path))
            continue;
        Strings functions, stubs;
        for (const Declaration& one : declarationsIn(text)) {
            if (one.hasBody && one.name != "main") functions.push_back(one.name);
        }
        const auto isRepeated = [&](const Declaration& one) {
            return one.hasBody && has(functions, one.name);
        };
        for (const auto& [other, code] : files) {
            if (other != path && isSourceFile(other) && folderOf(other) == folderOf(path) &&
                !isNamedAsTest(other) && std::ranges::any_of(declarationsIn(code), isRepeated) &&
                isUsed(other))
                stubs.push_back(other);
        }
        if (stubs.size() == 1) moves[path] = stubs[0];
    }
    return moves;
}

Moves movesOfMarkedFiles(const Files& files) {
    Moves moves;
    for (const auto& [path, text] : files) {
        const std::string plain = withoutSolutionMark(path);
        if (plain != path && files.contains(plain) && !isNamedAsTest(path)) moves[path] = plain;
    }
    if (moves.empty()) moves = movesOfUnnamedSources(files);
    return moves.empty() ? movesOfUnnamedSolution(files) : moves;
}

// The stubs, and the code of their kind beside them. Any other file there reaches students only if
// it is found to be needed.
Files starterAmong(const Files& files, const Moves& moves) {
    Files starter;
    for (const auto& [from, to] : moves) {
        if (!isCode(to) || !files.contains(to)) continue;
        for (const auto& [path, text] : files) {
            const bool isAlike = languageOfFile(to) != nullptr
                                     ? languageOfFile(path) != nullptr
                                     : std::ranges::any_of(moves, [&, &path = path](auto& move) {
                                           return isScriptName(path) &&
                                                  files.contains(move.second) &&
                                                  refersTo(files.at(move.second), path);
                                       });
            if (path == to || (isAlike && !moves.contains(path) && !isNamedAsTest(path) &&
                               !isNamedAsSolution(path) && !saysHidden(path) &&
                               (folderOf(path) == folderOf(to) || isHeaderFile(path))))
                starter[path] = text;
        }
    }
    return starter;
}

// `list.sol.c` includes `list.sol.h`, which is now `list.h`.
std::string withMovedIncludes(std::string text, const Moves& moves) {
    std::vector<Include> includes = includesOf(text);
    std::ranges::reverse(includes);
    for (const Include& include : includes) {
        const std::string name = baseName(include.name);
        const auto move = std::ranges::find_if(
            moves, [&](const auto& one) { return baseName(one.first) == name; });
        if (move != moves.end())
            text.replace(include.position + include.name.size() - name.size(), name.size(),
                         baseName(move->second));
    }
    return text;
}

void applyMoves(CourseFolder& course, const Moves& moves, const std::string& starter) {
    Files& files = course.solution;
    Files given;
    if (starter.empty()) given = starterAmong(files, moves);
    for (const auto& file : files) {
        if (!starter.empty() && file.first.starts_with(starter)) given.insert(file);
    }
    Strings moved;
    for (const auto& [from, to] : moves) {
        if (languageOfFile(from) != nullptr) files[from] = withMovedIncludes(files[from], moves);
        if ((isCode(to) || isMakefile(to) || isCMakeFile(to)) &&
            (!files.contains(to) || files.at(to) != files.at(from)))
            moved.push_back(format("{} for {}", from, to));
        files[to] = files.at(from);
        files.erase(from);
    }
    if (!given.empty()) course.starter = std::move(given);
    course.notes.push_back(format("Took as the solution {}.", join(moved, ", ")));
}

std::set<std::string> functionsOfScript(const std::string& text) {
    static const Pattern head(R"((?m)^(?:def|class|function) +(\w+))");
    std::set<std::string> names;
    for (const Match& match : head.searchAll(text)) names.insert(match[1]);
    return names;
}

std::set<std::string> pathsUnlikeStarter(const CourseFolder& course) {
    std::set<std::string> differing;
    for (const auto& [path, text] : course.solution) {
        const auto given = course.starter->find(path);
        if (given == course.starter->end() || trim(given->second) != trim(text))
            differing.insert(path);
    }
    return differing;
}

}  // namespace

std::string solutionFolderIn(const Files& files) {
    static const Pattern named(R"((?i)^(?:solutions?|soln?|reference|answers?)/)");
    for (const auto& [path, bytes] : files) {
        if (const Match folder = named.search(path); folder && isCode(path)) return folder[0];
    }
    return "";
}

void separateSolution(CourseFolder& course, std::optional<std::string> starter) {
    Files& files = course.solution;
    const std::string solution = solutionFolderIn(files);
    Moves moves;
    if (solution.empty()) {
        moves = movesOfMarkedFiles(files);
    } else {
        if (!starter) starter = starterFolderIn(files, solution);
        if (!starter && isUsedInPlace(files, solution)) return;
        Moves builds;
        for (const auto& [path, bytes] : files) {
            if (!path.starts_with(solution)) continue;
            const std::string home = starter.value_or(""), own = path.substr(solution.size());
            const std::string plain = home + withoutSolutionMark(own);
            // The solution's own build is for its own folder.
            const bool isBuild = (isMakefile(own) || isCMakeFile(own)) && files.contains(plain);
            (isBuild ? builds : moves)[path] = files.contains(plain) ? plain : home + own;
        }
        // If no code differs, the build file is what students write, so it is moved after all.
        const auto changesCode = [&](const auto& move) {
            return isCode(move.first) &&
                   (!files.contains(move.second) ||
                    trim(files.at(move.first)) != trim(files.at(move.second)));
        };
        if (std::ranges::none_of(moves, changesCode)) moves.merge(builds);
    }
    if (moves.empty()) return;
    applyMoves(course, moves, starter.value_or(""));
}

std::optional<CourseFolder> withTwinAsSolution(CourseFolder course) {
    if (course.starter) return std::nullopt;
    std::string tests;
    for (const auto& [path, text] : course.solution) {
        if (isScriptName(path) && isNamedAsTest(path)) tests += text + "\n";
    }
    Moves moves;
    for (const auto& [path, text] : course.solution) {
        const std::set<std::string> functions = functionsOfScript(text);
        if (!isScriptName(path) || isNamedAsTest(path) || functions.empty() ||
            !refersTo(tests, path))
            continue;
        for (const auto& [twin, code] : course.solution) {
            if (isScriptName(twin) && !isNamedAsTest(twin) && twin != path &&
                !refersTo(tests, twin) && contains(twin, fs::path(path).stem().string()) &&
                std::ranges::includes(functionsOfScript(code), functions)) {
                moves[twin] = path;
                break;
            }
        }
    }
    if (moves.empty()) return std::nullopt;
    applyMoves(course, moves, "");
    return course;
}

std::string buildToBeWritten(const CourseFolder& course) {
    if (!course.starter) return "";
    std::string build;
    for (const std::string& path : pathsUnlikeStarter(course)) {
        if (isCode(path) && !isNamedAsTest(path)) return "";
        if (course.starter->contains(path) && (isMakefile(path) || isCMakeFile(path))) build = path;
    }
    return build;
}

void dropSolvedStarter(CourseFolder& course) {
    std::set<std::string> differing = pathsUnlikeStarter(course);
    const bool hasTests = std::ranges::any_of(course.solution, [](const auto& file) {
        return isCode(file.first) && isNamedAsTest(file.first);
    });
    if (!hasTests || std::ranges::any_of(differing, isCode) || !buildToBeWritten(course).empty())
        return;
    course.starter.reset();
    course.withheld.merge(differing);
    course.notes.emplace_back(
        "Your starter's code is the solution's, so students get stubs instead. If it has been "
        "handed out, they have the answer already.");
}

Strings findTestsBeside(const CourseFolder& course) {
    const fs::path folder = fs::canonical(course.path);
    if (!isNamedAsSolution(folder.filename().string() + ".c")) return {};
    for (const char* name : {"tests", "test"}) {
        const fs::path tests = folder.parent_path() / name;
        if (fs::is_directory(tests))
            return {format("The tests in {} were not read; import the folder that holds both.",
                           fs::proximate(tests).string())};
    }
    return {};
}

Strings pathsOutside(const CourseFolder& course) {
    static const Pattern climbing(R"((?:\.\./)+[\w.-]*\w)");
    Strings paths;
    for (const auto& [path, text] : course.solution) {
        if (!isScriptName(path) || !isNamedAsTest(path)) continue;
        for (const Match& match : climbing.searchAll(text)) {
            const std::string sought = (fs::path(path).parent_path() / match[0]).lexically_normal();
            if (sought.starts_with("../") && !sought.starts_with("../..") &&
                fs::exists(course.path / sought) && !isWithin(course.path, course.path / sought))
                addOnce(paths, sought.substr(3));
        }
    }
    return paths;
}

void addDataBeside(CourseFolder& course, const Files& data) {
    if (data.empty()) return;
    const fs::path name = fs::canonical(course.path).filename();
    const auto nested = [&](const Files& files) {
        Files moved;
        for (const auto& [path, bytes] : files) moved[name / path] = bytes;
        return moved;
    };
    course.solution = nested(course.solution);
    course.solution.insert(data.begin(), data.end());
    if (course.starter) course.starter = nested(*course.starter);
    for (const std::string& path : std::exchange(course.withheld, {}))
        course.withheld.insert(name / path);
    course.notes.push_back(
        format("Your tests use data from beside the folder, so students' files are under {}/.",
               name.string()));
}

}  // namespace assay::importing
