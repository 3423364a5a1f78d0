#include "assignment/assignment.hpp"

#include "assignment/command_files.hpp"
#include "assignment/programs.hpp"
#include "assignment/template_folder.hpp"
#include "intake/file_names.hpp"
#include "intake/helpers.hpp"
#include "intake/java_program.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

std::string keyOf(const Deliverable& deliverable) {
    return rowOf(deliverable.language).name + " " + join(deliverable.files, "\n");
}

// Whether the text names a class that students write for another problem. Where files find one
// another by class name, as in Java, it would not compile without that class.
bool namesAnotherProblemsClass(const std::string& text, const Deliverable& asked,
                               const TemplateFiles& given) {
    if (rowOf(asked.language).references != References::ByClassName) return false;
    const std::set<std::string> names = namesIn(text);
    return std::ranges::any_of(given.stubs, [&](const auto& stub) {
        return isSourceFile(stub.first) && !asked.lists(stub.first) &&
               names.contains(fs::path(stub.first).stem());
    });
}

Use useOfProvided(const std::string& path, const Deliverable& asked, const TemplateFiles& given) {
    const std::string& text = given.provided.at(path);
    if (!isSourceFile(path) || usesTestFramework(text)) return Use::Included;
    return definesMain(text) || namesAnotherProblemsClass(text, asked, given) ? Use::IfNeeded
                                                                              : Use::Compiled;
}

}  // namespace

Assignment::Assignment(const Rubric& rubric)
    : root_(fs::canonical(rubric.folder())), rubric_(rubric) {
    const auto needsFolder = [](const Problem& problem) {
        return !problem.isAllManual() && problem.commands.empty() && !problem.likeReference;
    };
    if (std::ranges::any_of(rubric.problems, needsFolder) &&
        !fs::is_directory(root_ / checksFolder) && !isPrepared()) {
        throw InputError(
            format("{}: there is no {}/ beside it; keep the rubric in its assignment's folder",
                   rubric.path.string(), checksFolder));
    }
    for (const char* folder : {templateFolder, referenceFolder, checksFolder}) {
        for (const fs::path& file : filesUnder(root_ / folder)) {
            const bool isSample = folder == checksFolder && has(file, "samples");
            if (!isSample && !file.filename().string().starts_with('.'))
                files_.push_back(folder / file);
        }
    }
    for (const fs::path& file : files_) {
        if (*file.begin() == checksFolder &&
            file.extension() == "." + languages().front().sourceEndings[0] &&
            !isOfAnotherHarness(file) && !isCaseOrJudge(rubric, file))
            checkSources_.push_back(file);
    }
    if (!isPrepared()) checkListedFiles(*this);
    for (const Problem& problem : rubric.problems) {
        for (const Deliverable& deliverable : problem.deliverables) {
            const TemplateFiles& files = given_[keyOf(deliverable)] =
                readTemplate(*this, deliverable);
            for (const auto& [path, text] : files.provided) byName_.provided[baseName(path)] = text;
            for (const auto& [path, text] : files.stubs) {
                if (byName_.stubs[baseName(path)].empty()) byName_.stubs[baseName(path)] = text;
            }
        }
    }
}

bool Assignment::isOfAnotherHarness(const fs::path& file) const {
    const Problem* problem = findBy(rubric_.problems, &Problem::id, *std::next(file.begin()));
    if (problem == nullptr ||
        (problem->suite.empty() && problem->testsOf.empty() && problem->commands.empty()))
        return false;
    const fs::path binding = bindingOf(*problem, languages().front().language);
    return !fs::exists(root_ / binding) || !contains(textOf(file), "assay/check.hpp");
}

const TemplateFiles& Assignment::given(const Deliverable& deliverable) const {
    return given_.at(keyOf(deliverable));
}

std::string Assignment::textOf(const fs::path& file) const {
    return decodeText(readFile(root_ / file)).text;
}

fs::path Assignment::bindingOf(const Problem& problem, Language language) {
    return fs::path(checksFolder) / problem.id / rowOf(language).binding;
}

fs::path Assignment::samplesOf(const Problem& problem) {
    return fs::path(checksFolder) / problem.id / "samples";
}

fs::path Assignment::folderFor(const char* folder, Language language) {
    const std::string& inner = rowOf(language).folder;
    return inner.empty() ? fs::path(folder) : fs::path(folder) / inner;
}

fs::path Assignment::homeOf(const char* folder, Language language) const {
    const auto hasSeveral = [](const Problem& problem) { return problem.deliverables.size() > 1; };
    const bool hasOwnPlace = rowOf(language).folder.empty() ||
                             std::ranges::any_of(rubric_.problems, hasSeveral) ||
                             fs::exists(root_ / folderFor(templateFolder, language)) ||
                             fs::exists(root_ / folderFor(referenceFolder, language));
    return hasOwnPlace ? folderFor(folder, language) : folder;
}

std::vector<ProjectFile> Assignment::harnessFiles(
    const std::vector<fs::path>& compiled,
    const std::function<bool(const fs::path&)>& isLeftOut) const {
    std::vector<ProjectFile> files;
    files.reserve(compiled.size());
    for (const fs::path& file : compiled)
        files.push_back({file, textOf(file), FileOwner::Harness, Use::Compiled});
    for (std::size_t next = 0; next < files.size(); ++next) {
        const fs::path folder = fs::path(files[next].path).parent_path();
        for (const Include& include : includesOf(files[next].text)) {
            for (const fs::path& from : {folder, fs::path(checksFolder)}) {
                const fs::path file = (from / include.name).lexically_normal();
                if (*file.begin() != checksFolder || !has(files_, file)) continue;
                if (isLeftOut && isLeftOut(file)) break;
                if (findBy(files, &ProjectFile::path, file.string()) == nullptr)
                    files.push_back({file, textOf(file), FileOwner::Harness, Use::Included});
                break;
            }
        }
    }
    return files;
}

std::map<std::string, fs::path> Assignment::dataOf(const Problem& problem,
                                                   Visibility visibility) const {
    static const Pattern paperwork(
        R"((?i)(?:^|/)(?:CMakeLists\.txt|Makefile|(?:README|HANDOUT|LICEN[CS]E)(?:\.\w+)?|[^/]*\.(?:pdf|cmake|jar))$)");
    const Deliverable& asked = problem.deliverables[0];
    std::map<std::string, fs::path> data;
    for (const std::string& path : pathsIn(*this, templateFolder, languages().front().language)) {
        if (languageOfFile(path) == nullptr && !paperwork.search(path) && !asked.lists(path))
            data[path] = fs::path(templateFolder) / path;
    }
    const fs::path home =
        fs::path(checksFolder) / (problem.testsOf.empty() ? problem.id : problem.testsOf);
    for (const fs::path& file : files_) {
        const auto isIn = [&](const char* folder) {
            return file.string().starts_with((home / folder / "").string());
        };
        const std::string path = file.lexically_relative(home);
        const auto keepsIt = [&](const CourseCommand& command) { return isGivenTo(command, path); };
        if (isIn("data") && std::ranges::none_of(problem.commands, keepsIt)) data[path] = file;
        // Only a suite gets the folders of visible and hidden data: other checks and cases share
        // one run, whatever their visibility.
        if (problem.suite.empty()) continue;
        if (isIn(visibleDataFolder)) data[file.lexically_relative(home / visibleDataFolder)] = file;
        if (isIn(hiddenDataFolder) && visibility != Visibility::Visible)
            data[file.lexically_relative(home / hiddenDataFolder)] = file;
    }
    // What a check opens for itself, by its path from the root, may hold the answers.
    for (const fs::path& source : data.empty() ? std::vector<fs::path>() : checkSources_) {
        const std::string text = textOf(source);
        std::erase_if(data, [&](const auto& entry) {
            return *entry.second.begin() == checksFolder &&
                   contains(text, (home / "data").string());
        });
    }
    return data;
}

Answer Assignment::answerTo(const Problem& problem, const Submission& submission) const {
    const GivenFor givenFor = [&](const Deliverable& one) -> const TemplateFiles& {
        return given(*problem.deliverableIn(one.language));
    };
    Answer answer = isRunByMainClass(problem) ? findJavaProgram(submission, problem, givenFor)
                                              : findAnswer(submission, problem, givenFor);
    if (const Problem* tested = findBy(rubric_.problems, &Problem::id, problem.testsOf)) {
        for (const SourceFile& file : answer.files) {
            if (!tested->deliverables[0].lists(file.name) ||
                problem.deliverables[0].lists(file.name))
                continue;
            std::ranges::replace(
                answer.notes, helperNote(file.path),
                format("Your tests run against our {}, so yours was not used.", file.name));
        }
    }
    return answer;
}

Answer Assignment::ownAnswer(const char* folder, const Problem& problem, Language language) const {
    const fs::path home = root_ / homeOf(folder, language);
    const Deliverable* deliverable = problem.deliverableIn(language);
    if (deliverable == nullptr || !fs::is_directory(home)) return {language};
    return ownAnswers_.get(format("{} {} {}", folder, problem.id, keyOf(*deliverable)), [&] {
        return findAnswer(
            readSubmission(home, rubric_.documents()), {.deliverables = {*deliverable}},
            [this](const Deliverable& one) -> const TemplateFiles& { return given(one); });
    });
}

Answer Assignment::referenceAnswer(const Problem& problem, std::optional<Language> language) const {
    const Language first = problem.deliverables[0].language;
    Answer answer = ownAnswer(referenceFolder, problem, language.value_or(first));
    return answer.files.empty() && language ? referenceAnswer(problem) : answer;
}

std::vector<fs::path> Assignment::standIns(const Problem& problem, Language language) const {
    std::vector<fs::path> files;
    if (problem.useReference.empty()) return files;
    const Deliverable swapped{.files = problem.useReference};
    for (const std::string& path : pathsIn(*this, referenceFolder, language)) {
        if (swapped.lists(path) && problem.deliverableIn(language)->lists(path))
            files.push_back(homeOf(referenceFolder, language) / path);
    }
    return files;
}

Project Assignment::projectOf(const Problem& problem, const Answer& answer, Swap swap) const {
    const Deliverable& deliverable = *problem.deliverableIn(answer.language);
    Project project{answer.language};
    const auto add = [&](ProjectFile file) {
        if (findBy(project.files, &ProjectFile::path, file.path) == nullptr)
            project.files.push_back(std::move(file));
    };
    for (const auto& [path, text] : given(deliverable).provided)
        add({path, text, FileOwner::Provided,
             useOfProvided(path, deliverable, given(deliverable))});
    const fs::path home = homeOf(referenceFolder, answer.language);
    for (const fs::path& file : standIns(problem, answer.language)) {
        if (swap == Swap::None) break;
        add({file.lexically_relative(home), textOf(file), FileOwner::Reference,
             isSourceFile(file.string()) ? Use::Compiled : Use::Included, true});
    }
    for (const SourceFile& file : answer.files) {
        if (file.use != Use::Binary) add({file.name, file.text, FileOwner::Student, file.use});
    }
    for (const auto& [path, text] : given(deliverable).stubs) {
        if (isHeaderFile(path) && deliverable.lists(path) && !text.empty())
            add({path, text, FileOwner::Template, Use::Included});
    }
    return project;
}

}  // namespace assay
