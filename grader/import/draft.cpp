#include "import/draft.hpp"

#include <utility>

#include "author/verify.hpp"
#include "import/build_settings.hpp"
#include "import/given_files.hpp"
#include "import/stubs.hpp"
#include "import/test_files.hpp"
#include "intake/file_names.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "suite/suite_files.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

using Judge = DraftProblem::Judge;

// Such a header is the student's too, as a class's private members are theirs to choose.
bool hasPrivatePart(const std::string& header) {
    static const Pattern part(R"(\bclass\s+\w+[^;]*\{|\bprivate\s*:)");
    return static_cast<bool>(part.search(lexSource(header).code));
}

class Drafter {
public:
    explicit Drafter(const CourseFolder& course) : course_(course), rest_(course.solution) {
        if (course.starter) rest_.insert(course.starter->begin(), course.starter->end());
    }

    Draft run() && {
        const fs::path folder = fs::canonical(course_.path);
        const bool saysLittle = isOneOf(lowerCase(folder.filename().string()),
                                        {"solution", "solutions", "reference", "src", "answer"});
        draft_.title = (saysLittle ? folder.parent_path() : folder).filename();
        draft_.flags = course_.flags;
        const Files all = rest_;
        FoundSuite suite = takeSuite(rest_);
        chooseLanguage();
        readBuildSettings(all, draft_);
        for (const auto& [path, text] : rest_) {
            if (isSourceFile(path) && definesMain(text)) mains_.push_back(path);
        }
        const std::vector<FoundCase> cases =
            mains_.empty() ? std::vector<FoundCase>() : takeCases(rest_, suite.files);

        chooseStudentsFiles(!cases.empty());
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
        if (draft_.problems.empty()) addProblem(Judge::GeneratedChecks, libraryFiles());
        placeFiles();
        noteTestsLeftOut(suite.others);
        return std::move(draft_);
    }

private:
    bool isInStarter(const std::string& path) const {
        return course_.starter && course_.starter->contains(path);
    }

    // That of the most files. Code for another toolkit cannot be part of the same project.
    void chooseLanguage() {
        std::map<Language, int> weights;
        for (const auto& [path, text] : rest_) {
            const LanguageRow* row = languageOfFile(path);
            if (row != nullptr && course_.solution.contains(path))
                weights[row->language] += isSourceFile(path) ? 1000 : 1;
        }
        if (weights.empty()) {
            throw InputError(
                format("{}: there is no solution in C, C++ or Java here, tests aside; "
                       "name the folder that holds it",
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

    void chooseStudentsFiles(bool isProgram) {
        students_ = !course_.studentsFiles.empty() ? course_.studentsFiles
                    : course_.starter              ? filesThatDiffer()
                                                   : filesWithWork(isProgram);
        if (students_.empty()) {
            throw InputError(format(
                "{}: {}", course_.path.string(),
                course_.starter
                    ? "its code is the same as the starter's; name the solution first, and then "
                      "the starter"
                    : "its code defines no function; name the folder that holds the solution"));
        }
        // It is as secret as the solution, and the same at every import.
        Hasher hasher;
        for (const std::string& path : students_) hasher.add(rest_.at(path));
        draft_.seed = hasher.number() % 1'000'000'000'000 + 1;
    }

    Strings filesThatDiffer() {
        Strings changed, added;
        for (const auto& [path, text] : rest_) {
            if (languageOfFile(path) == nullptr) continue;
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
            if (isHeaderFile(path) && rest_.contains(path) && hasPrivatePart(text) &&
                std::ranges::any_of(changed, isItsSource))
                addOnce(changed, path);
        }
        // A student may well do without a file that only the solution has.
        unlisted_ = added;
        return changed;
    }

    Strings filesWithWork(bool isProgram) const {
        Strings files;
        for (const auto& [path, text] : rest_) {
            if (languageOfFile(path) != nullptr && !has(mains_, path) &&
                (definesFunctions(text) || hasPrivatePart(text)))
                files.push_back(path);
        }
        if (isProgram || files.empty()) append(files, mains_);
        return files;
    }

    Strings libraryFiles() const {
        Strings files = students_;
        std::erase_if(files, [&](const std::string& path) { return has(mains_, path); });
        return files.empty() ? students_ : files;
    }

    DraftProblem& addProblem(Judge judge, const Strings& files) {
        const std::string stem = fs::path(files.at(0)).stem();
        const bool saysLittle = lowerCase(stem) == "main";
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
            if (clue.size() > longest && contains(lowerCase(found.origin), clue)) {
                best = main;
                longest = clue.size();
            }
        }
        return mains_.size() == 1 ? mains_[0] : best;
    }

    void addPrograms(const std::vector<FoundCase>& cases) {
        std::map<std::string, Files> byProgram, given;
        std::set<std::string> hidden;
        Strings strays;
        for (const FoundCase& found : cases) {
            const std::string main = programFor(found);
            if (main.empty()) strays.push_back(found.origin);
            if (saysHidden(found.origin)) hidden.insert("cases/" + found.name);
            if (isInStarter(found.origin)) given[main]["cases/" + found.name] = "";
            for (const auto& [ending, bytes] : found.parts)
                byProgram[main][format("cases/{}{}", found.name, ending)] = bytes;
        }
        byProgram.erase("");
        for (auto& [main, tests] : byProgram) {
            Strings files;
            if (has(students_, main)) files.push_back(main);
            for (const std::string& path : students_) {
                if (!has(mains_, path) && isUsedBy(main, path)) files.push_back(path);
            }
            if (files.empty()) continue;
            addProblem(Judge::Cases, files).tests = std::move(tests);
            draft_.problems.back().starterTests = given[main];
            draft_.problems.back().hiddenChecks = hidden;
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
                    if (isInStarter(path)) draft_.provided[path] = course_.starter->at(path);
                    continue;
                }
                draft_.reference[path] = text;
                if (isInStarter(path)) (*draft_.stubs)[path] = course_.starter->at(path);
            } else if (isInStarter(path)) {
                draft_.provided[path] = course_.starter->at(path);
            } else if (!isInBuildFolder(path)) {
                draft_.unplaced[path] = text;
            }
        }
        if (!course_.starter) provideWhatIsNeeded(draft_);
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

    void noteTestsLeftOut(Strings tests) {
        static const Pattern script(
            R"((?i)(?:^|[/_-])(?:run_?)?(?:tests?|autograder?)[\w/-]*\.(?:py|sh|bats|exp)$)");
        for (const auto& [path, text] : draft_.unplaced) {
            if (script.search(path)) tests.push_back(path);
        }
        if (tests.empty()) return;
        for (const std::string& path : tests) leaveOut(path);
        draft_.faults.push_back(format(
            "These tests were left out, as Assay runs those in GoogleTest, Catch2 or "
            "doctest: {}. Rewrite them, or delete them from {}/ if the checks cover what they did.",
            join(tests, ", "), leftOutFolder));
    }

    const CourseFolder& course_;
    Files rest_;  ///< what has not been found to be a test
    Draft draft_;
    Strings mains_, students_, unlisted_, ids_;
};

}  // namespace

Draft draftOf(const CourseFolder& course) { return Drafter(course).run(); }

}  // namespace assay::importing
