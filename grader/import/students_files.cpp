#include "import/students_files.hpp"

#include <functional>

#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "import/script_files.hpp"
#include "import/stubs.hpp"
#include "intake/file_names.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// Such a header is the student's too, as a class's private members are theirs to choose.
bool hasPrivatePart(const std::string& header) {
    static const Pattern part(R"(\bclass\s+\w+[^;]*\{|\bprivate\s*:)");
    return static_cast<bool>(part.search(lexSource(header).code));
}

void keepIfAny(Strings& paths, const std::function<bool(const std::string&)>& isKept) {
    if (std::ranges::any_of(paths, isKept)) std::erase_if(paths, std::not_fn(isKept));
}

// Drops scripts that are named as solutions or as hidden, unless there are no others. They are what
// the tests compare the student's work with.
void dropStaffsScripts(Strings& paths) {
    keepIfAny(paths, [](const std::string& path) {
        return !isNamedAsSolution(baseName(path)) && !saysHidden(path);
    });
}

class Chooser {
public:
    explicit Chooser(const SolutionCode& code) : code_(code), course_(code.course) {}

    StudentsFiles run() && {
        const Strings listed = !course_.studentsFiles.empty() ? course_.studentsFiles
                               : course_.starter              ? filesThatDiffer()
                               : code_.scriptEnding.empty()   ? filesWithWork()
                                                              : scriptsWithWork();
        if (listed.empty()) {
            throw InputError(format(
                "{}: {}", course_.path.string(),
                course_.starter
                    ? "its code is the same as the starter's; name the solution first, and then "
                      "the starter"
                : code_.scriptEnding.empty()
                    ? "its code defines no function; name the folder that holds the solution"
                    : "no test or case uses any of its scripts; add tests for pytest, or inputs as "
                      "NAME.in"));
        }
        return {listed, unlisted_};
    }

private:
    bool isOfSolutionsKind(const std::string& path) const {
        return code_.scriptEnding.empty() ? languageOfFile(path) != nullptr
                                          : path.ends_with(code_.scriptEnding);
    }

    Files scripts() const {
        Files files = code_.files;
        std::erase_if(files, [&](const auto& file) { return !isOfSolutionsKind(file.first); });
        return files;
    }

    Strings filesThatDiffer() {
        Strings changed, added;
        for (const auto& [path, text] : code_.files) {
            if (!isOfSolutionsKind(path)) continue;
            const auto given = course_.starter->find(path);
            if (given == course_.starter->end()) {
                added.push_back(path);
            } else if (trim(given->second) != trim(text)) {
                changed.push_back(path);
            }
        }
        if (changed.empty()) return added;
        for (const auto& [path, text] : *course_.starter) {
            const auto isItsSource = [&, &header = path](const std::string& other) {
                return fs::path(other).stem() == fs::path(header).stem();
            };
            if (isHeaderFile(path) && code_.files.contains(path) && hasPrivatePart(text) &&
                std::ranges::any_of(changed, isItsSource))
                addOnce(changed, path);
        }
        // A student may well do without a file that only the solution has.
        if (code_.scriptEnding.empty()) unlisted_ = added;
        addImportedScripts(changed, added);
        return changed;
    }

    // Those of `choices` that the scripts import, at any remove.
    void addImportedScripts(const Strings& paths, const Strings& choices) {
        Strings users = code_.scriptEnding.empty() ? Strings() : paths;
        for (std::size_t next = 0; next < users.size(); ++next) {
            for (const std::string& path : scriptsNamedIn(code_.files.at(users[next]), scripts())) {
                if (has(users, path) || !has(choices, path)) continue;
                users.push_back(path);
                unlisted_.push_back(path);
            }
        }
    }

    Strings scriptsWithWork() {
        Strings files = scriptsNamedIn(code_.tests, scripts()), all;
        if (code_.hasCases) {
            for (const std::string& path : code_.mains) addOnce(files, path);
        }
        dropStaffsScripts(files);
        for (const auto& [path, text] : scripts()) all.push_back(path);
        addImportedScripts(files, all);
        return files;
    }

    Strings filesWithWork() const {
        Strings files;
        for (const auto& [path, text] : code_.files) {
            if (languageOfFile(path) != nullptr && !has(code_.mains, path) &&
                (definesFunctions(text) || hasPrivatePart(text)))
                files.push_back(path);
        }
        if (code_.hasCases || files.empty()) append(files, code_.mains);
        return files;
    }

    const SolutionCode& code_;
    const CourseFolder& course_;
    Strings unlisted_;
};

}  // namespace

StudentsFiles studentsFilesOf(const SolutionCode& code) { return Chooser(code).run(); }

Strings mainsAmong(const CourseFolder& course, const Files& files,
                   const std::string& scriptEnding) {
    Strings mains;
    Files scripts;
    for (const auto& [path, text] : files) {
        if (isSourceFile(path) && definesMain(text)) mains.push_back(path);
        if (!scriptEnding.empty() && path.ends_with(scriptEnding)) scripts[path] = text;
    }
    if (scripts.empty()) return mains;
    // Prefers scripts that are in the starter and that read input. The others are the instructor's
    // tools, such as one that makes the cases.
    static const Pattern reads(R"(\b(?:input|stdin|argv|argparse|fileinput|read|gets)\b|\$[1@])");
    mains = scriptsToRun(scripts);
    keepIfAny(mains, [&](const std::string& path) {
        return course.starter && course.starter->contains(path);
    });
    dropStaffsScripts(mains);
    keepIfAny(mains, [&](const std::string& path) {
        return static_cast<bool>(reads.search(files.at(path)));
    });
    return mains;
}

}  // namespace assay::importing
