#include "import/draft.hpp"

#include <utility>

#include "author/verify.hpp"
#include "import/build_settings.hpp"
#include "import/course_layout.hpp"
#include "import/course_tests.hpp"
#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "import/junit_draft.hpp"
#include "import/observer.hpp"
#include "import/students_files.hpp"
#include "import/test_files.hpp"
#include "intake/file_names.hpp"
#include "source/file_kinds.hpp"
#include "suite/suite_files.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

constexpr const char* restoreSamples = "mkdir -p samples; cp -r _samples/. samples; ";

using Judge = DraftProblem::Judge;

class Drafter {
public:
    Drafter(const CourseFolder& course, Builder builder)
        : course_(course), builder_(builder), rest_(course.solution) {
        if (course.starter) rest_.insert(course.starter->begin(), course.starter->end());
    }

    Draft run() && {
        draft_.title = titleOf(course_);
        draft_.flags = course_.flags;
        draft_.decisions = course_.notes;
        draft_.course = rest_;
        draft_.starter = course_.starter.value_or(Files());
        draft_.withheld = course_.withheld;
        FoundSuite suite = takeSuite(rest_);
        std::vector<FoundTest> tests =
            takeOtherTests(rest_, suite, course_.studentsFiles, builder_);
        if (const std::string build = buildToBeWritten(course_); !build.empty()) {
            draft_.language = Language::Other;
            scriptEnding_ = baseName(build);
        } else {
            chooseLanguage(tests);
            mains_ = mainsAmong(course_, rest_, scriptEnding_);
        }
        readBuildSettings(draft_.course, draft_);
        const std::vector<FoundCase> cases = mains_.empty()
                                                 ? std::vector<FoundCase>()
                                                 : takeAllCases(rest_, draft_.course, suite, tests);
        dropRunners(draft_, tests, suite.sources, !cases.empty());
        if (tests.empty() && cases.empty() && suite.sources.empty()) tests = testTargetsIn(rest_);

        if (draft_.language == Language::Java && tests.empty() && cases.empty())
            return draftOfJavaCourse(course_, Builder::Assay);

        chooseStudentsFiles(tests, !cases.empty());
        chooseMains(cases);
        if (!unlisted_.empty()) {
            draft_.decisions.push_back(
                format("Only the solution has {}. Students may add files; to require these, list "
                       "them under 'files'.",
                       join(unlisted_, ", ")));
        }
        if (!suite.sources.empty()) {
            addProblem(Judge::Suite, libraryFiles()).suite = suite.sources;
            for (const auto& [path, text] : suite.files) {
                if (isInStarter(path) && !isOfFramework(path))
                    draft_.problems.back().starterTests[path] = course_.starter->at(path);
            }
            draft_.problems.back().tests = std::move(suite.files);
        }
        addPrograms(cases);
        addCommands(tests);
        if (draft_.problems.empty()) addProblem(Judge::GeneratedChecks, libraryFiles());
        placeFiles();
        noteTestsLeftOut(suite.others, tests);
        return std::move(draft_);
    }

private:
    bool isInStarter(const std::string& path) const {
        return course_.starter && course_.starter->contains(path);
    }

    void chooseStudentsFiles(const std::vector<FoundTest>& tests, bool isProgram) {
        std::string used;
        for (const auto& [path, text] : draft_.course) {
            if (findBy(tests, &FoundTest::path, path) != nullptr ||
                (!tests.empty() && path.ends_with(".py") && isNamedAsTest(path)))
                used += text + "\n";
        }
        StudentsFiles chosen =
            studentsFilesOf({course_, rest_, scriptEnding_, mains_, used, isProgram});
        students_ = std::move(chosen.listed);
        unlisted_ = std::move(chosen.unlisted);
        // The seed is a hash of the solution, so it is as secret as that, and the same at every
        // import.
        Hasher hasher;
        for (const std::string& path : students_) hasher.add(rest_.at(path));
        draft_.seed = hasher.number() % 1'000'000'000'000 + 1;
    }

    // Chooses the language of most files. Code for another toolkit cannot be part of the same
    // project.
    void chooseLanguage(const std::vector<FoundTest>& tests) {
        std::map<Language, int> weights;
        for (const auto& [path, text] : rest_) {
            const LanguageRow* row = languageOfFile(path);
            if (row != nullptr && course_.solution.contains(path))
                weights[row->language] += isSourceFile(path) ? 1000 : 1;
        }
        if (weights.empty()) {
            scriptEnding_ = usualScriptEnding(rest_, tests);
            weights[Language::Other] = 1;
        }
        if (weights.contains(Language::Other) && scriptEnding_.empty()) {
            throw InputError(
                format("{}: there is no solution in C, C++, Java or a scripting language here, "
                       "tests aside; name the folder that holds it",
                       course_.path.string()));
        }
        draft_.language =
            std::ranges::max_element(weights, {}, &std::pair<const Language, int>::second)->first;
        Strings foreign;
        std::erase_if(rest_, [&](const auto& file) {
            const LanguageRow* row = languageOfFile(file.first);
            if (row == nullptr || row->toolkit == rowOf(draft_.language).toolkit) return false;
            foreign.push_back(file.first);
            return true;
        });
        if (!foreign.empty())
            draft_.decisions.push_back(
                format("Left out {}: in another language.", join(foreign, ", ")));
    }

    Strings libraryFiles() const {
        Strings files = students_;
        std::erase_if(files, [&](const std::string& path) { return has(mains_, path); });
        return files.empty() ? students_ : files;
    }

    DraftProblem& addProblem(Judge judge, const Strings& files) {
        const std::string stem = fs::path(files.at(0)).stem();
        const bool saysLittle = isOneOf(lowerCase(stem), {"main", "__init__", "__main__"});
        return draft_.problems.emplace_back(
            DraftProblem{newId(lowerCase(saysLittle ? draft_.title : stem), ids_), judge, files});
    }

    // Of several programs, a case is for the one whose name or folder is in its path.
    std::string programFor(const FoundCase& found) const {
        std::string best;
        std::size_t longest = 0;
        for (const std::string& main : mains_) {
            const std::string stem = lowerCase(fs::path(main).stem().string());
            const std::string clue = stem == "main" ? lowerCase(folderOf(main)) : stem;
            const auto line = found.parts.find(".run");
            if (clue.size() > longest &&
                contains(lowerCase(found.origin + (line == found.parts.end() ? "" : line->second)),
                         clue)) {
                best = main;
                longest = clue.size();
            }
        }
        return mains_.size() == 1 ? mains_[0] : best;
    }

    void addPrograms(const std::vector<FoundCase>& cases) {
        std::map<std::string, std::vector<FoundCase>> byProgram;
        std::map<std::string, Files> given;
        std::set<std::string> hidden;
        Strings strays;
        for (const FoundCase& found : cases) {
            const std::string main = programFor(found);
            if (main.empty()) strays.push_back(found.origin);
            const auto isPart = [&](const std::string& path) {
                const auto file = draft_.course.find(path);
                return file != draft_.course.end() && !file->second.empty() &&
                       std::ranges::any_of(found.parts, [&](const auto& part) {
                           return part.second == file->second;
                       });
            };
            if (saysHidden(found.origin) || std::ranges::any_of(draft_.withheld, isPart))
                hidden.insert("cases/" + found.name);
            if (isInStarter(found.origin)) given[main]["cases/" + found.name] = "";
            byProgram[main].push_back(found);
        }
        byProgram.erase("");
        for (auto& [main, tests] : byProgram) {
            Strings files;
            if (has(students_, main)) files.push_back(main);
            for (const std::string& path : students_) {
                if (!has(mains_, path) && isUsedBy(main, path)) files.push_back(path);
            }
            if (files.empty()) continue;
            DraftProblem& problem = addProblem(Judge::Cases, files);
            problem.main = main;
            problem.cases = std::move(tests);
            problem.starterTests = given[main];
            problem.hiddenChecks = hidden;
            if (scriptEnding_.empty() && builder_ == Builder::Assay && !problem.hasCommandLines()) {
                for (const FoundCase& found : std::exchange(problem.cases, {})) {
                    for (const auto& [ending, bytes] : found.parts)
                        problem.tests[format("cases/{}{}", found.name, ending)] = bytes;
                }
            }
            if (!scriptEnding_.empty()) problem.run = interpreterOf(main) + " " + shellWord(main);
            draft_.starterHasTests = draft_.starterHasTests || !given[main].empty();
        }
        if (strays.empty()) return;
        const std::string unclear = format(
            "it is not clear which of {} these cases are for; put that program's name in their "
            "paths: {}",
            join(mains_, ", "), join(strays, ", "));
        if (draft_.problems.empty())
            throw InputError(format("{}: {}", course_.path.string(), unclear));
        for (const std::string& path : strays) leaveOut(path);
        draft_.faults.push_back("Left out, as " + unclear);
    }

    // The starter's version of a test that has grown since is for students to try their work on.
    void addStartersVersion(const FoundTest& test, std::vector<FoundTest>& tests) {
        const std::string& given = course_.starter->at(test.path);
        if (test.kind == FoundTest::Kind::Target ||
            trim(given) == trim(draft_.course.at(test.path)) || test.path.ends_with(".java"))
            return;
        const fs::path own = test.path;
        const std::string path =
            own.parent_path() / (own.stem().string() + "_given" + own.extension().string());
        draft_.course[path] = draft_.starter[path] = given;
        tests.push_back({.path = path, .kind = test.kind, .isSample = true});
    }

    // A test program needs another build than a script does, and so a problem of its own.
    void addCommands(const std::vector<FoundTest>& tests) {
        std::vector<FoundTest> programs, others;
        for (const FoundTest& test : tests) {
            std::vector<FoundTest>& alike =
                test.kind == FoundTest::Kind::Program ? programs : others;
            alike.push_back(test);
            if (!isInStarter(test.path) || test.kind == FoundTest::Kind::Target) continue;
            draft_.starterHasTests = true;
            addStartersVersion(test, alike);
        }
        if (!programs.empty()) addProblem(Judge::Commands, libraryFiles()).found = programs;
        if (others.empty()) return;
        Strings files = students_;
        // A script may well run the program, though there are no cases for it.
        if (!course_.starter && scriptEnding_.empty() && mains_.size() == 1) {
            addOnce(files, mains_[0]);
            addOnce(students_, mains_[0]);
        }
        DraftProblem& problem = addProblem(Judge::Commands, files);
        problem.found = others;
        if (!mains_.empty()) problem.main = mains_[0];
    }

    bool isUsedBy(const std::string& main, const std::string& path) const {
        return mains_.size() == 1 || contains(rest_.at(main), fs::path(path).stem().string());
    }

    bool isInAProblem(const std::string& path) const {
        return std::ranges::any_of(draft_.problems,
                                   [&](const DraftProblem& one) { return has(one.files, path); });
    }

    void placeFiles() {
        if (course_.starter) draft_.stubs.emplace();
        for (const auto& [path, text] : rest_) {
            if (has(students_, path) || has(unlisted_, path)) {
                if (has(students_, path) && !isInAProblem(path)) {
                    draft_.unbound.push_back(path +
                                             ": a program with no cases; add NAME.in files for it");
                    if (isInStarter(path))
                        draft_.course[path] = draft_.provided[path] = course_.starter->at(path);
                    continue;
                }
                draft_.reference[path] = text;
                if (isInStarter(path)) (*draft_.stubs)[path] = course_.starter->at(path);
            } else if (isInStarter(path)) {
                draft_.provided[path] = course_.starter->at(path);
                if ((isMakefile(path) || isCMakeFile(path)) &&
                    trim(text) != trim(draft_.provided[path]))
                    draft_.decisions.push_back(
                        format("{} differs from the starter's, but is not graded. If students "
                               "write it, list it under 'files', and give the problem a 'build'.",
                               path));
            } else if (!isInBuildFolder(path)) {
                draft_.unplaced[path] = text;
            }
        }
        if (!course_.starter) provideWhatIsNeeded(draft_);
        if (findBy(draft_.problems, &DraftProblem::judge, Judge::Commands) == nullptr) return;
        // Assay's own build of a program would take a test's sources for a part of it.
        const bool areAllCommands = std::ranges::all_of(
            draft_.problems, [](const DraftProblem& one) { return one.judge == Judge::Commands; });
        for (const auto& [path, text] : draft_.course) {
            if (rest_.contains(path) || !isCode(path) || !(areAllCommands || isScriptName(path)))
                continue;
            if (isInStarter(path)) {
                draft_.provided[path] = course_.starter->at(path);
            } else if (!draft_.starter.contains(path)) {
                draft_.unplaced[path] = text;
            }
        }
    }

    // A main that only the solution has is a grader's own, unless there is no other.
    void chooseMains(const std::vector<FoundCase>& cases) {
        Strings known = mains_;
        std::erase_if(known, [&](const std::string& path) { return has(unlisted_, path); });
        if (cases.empty() || !known.empty()) {
            mains_ = known;
            return;
        }
        append(students_, mains_);
        std::erase_if(unlisted_, [&](const std::string& path) { return has(mains_, path); });
    }

    void leaveOut(const std::string& test) {
        const Files& home = course_.solution.contains(test) ? course_.solution : *course_.starter;
        draft_.testsLeftOut[test] = home.at(test);
        draft_.unplaced.erase(test);
    }

    // Notes the tests that nothing would run: those that rely on their framework to bring a main.
    void noteTestsLeftOut(const Files& others, const std::vector<FoundTest>& tests) {
        const bool hasProgram =
            findBy(tests, &FoundTest::kind, FoundTest::Kind::Program) != nullptr;
        Strings paths;
        for (const auto& [path, text] : hasProgram ? Files() : others) {
            if (usesTestFramework(text) &&
                findBy(tests, &FoundTest::kind, FoundTest::Kind::Target) == nullptr)
                paths.push_back(path);
        }
        if (paths.empty()) return;
        for (const std::string& path : paths) leaveOut(path);
        draft_.faults.push_back(format(
            "These tests were left out, as they have no main and Assay does not know their "
            "framework: {}. Run them with a line under 'commands', and delete them from {}/.",
            join(paths, ", "), leftOutFolder));
    }

    const CourseFolder& course_;
    Builder builder_;
    std::string scriptEnding_;  ///< of a solution that is not compiled
    Files rest_;                ///< what has not been found to be a test
    Draft draft_;
    Strings mains_, students_, unlisted_, ids_;
};

}  // namespace

bool DraftProblem::hasCommandLines() const {
    return std::ranges::any_of(cases,
                               [](const FoundCase& one) { return one.parts.contains(".run"); });
}

Files Draft::given() const { return overlaid(provided, stubs.value_or(Files())); }

bool Draft::isSecret(const std::string& path) const {
    return saysHidden(path) || withheld.contains(path);
}

const DraftCommand* commandOf(const DraftProblem& problem, const std::string& check) {
    if (!check.starts_with("commands/")) return nullptr;
    return findBy(problem.commands, &DraftCommand::name, split(check, "/")[1]);
}

void addCommand(DraftProblem& problem, DraftCommand command, const Files& used) {
    Strings names;
    for (const DraftCommand& other : problem.commands) names.push_back(other.name);
    command.name = newId(command.name, names);
    for (const auto& [path, bytes] : used) {
        // In testcases/<problem>/, the name samples/ is taken by the sample answers.
        const std::string kept = path.starts_with("samples/") ? "_" + path : path;
        problem.tests[kept] = bytes;
        command.with.push_back(kept);
        if (kept != path && !command.run.starts_with(restoreSamples))
            command.run.insert(0, restoreSamples);
    }
    problem.commands.push_back(std::move(command));
}

Draft draftOf(const CourseFolder& course, Builder builder) {
    return hasJunitTests(course) ? draftOfJavaCourse(course, builder)
                                 : Drafter(course, builder).run();
}

}  // namespace assay::importing
