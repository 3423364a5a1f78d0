#include "import/draft_folder.hpp"

#include "author/verify.hpp"
#include "import/java_stubs.hpp"
#include "import/public_part.hpp"
#include "report/wording.hpp"
#include "suite/suite_files.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay::importing {
namespace {

constexpr const char* unusedIsAllowed =
    R"(/* These let the unfinished code build. Delete them when you are done. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-function"

)";

void addWeight(const std::map<std::string, std::string>& weights, OfferedCheck& check) {
    static const Pattern ofCommand("(?:commands/[^/]*/)?(.*)"),
        withoutCase(R"(^(.*?)(?:[\[(]|/\d|$))");
    const std::string name = ofCommand.fullMatch(check.name)[1];
    // A report writes a nested Java class as Outer$Inner.
    const std::string stem = replaceAll(withoutCase.search(name)[1], "$", ".");
    for (const auto& [test, points] : weights) {
        if (test.empty() || name == test || ("." + stem).ends_with("." + test))
            check.tags.push_back(format("[weight={}]", points));
    }
}

}  // namespace

Files DraftFolder::emptied(const Strings& paths) const {
    Files stubs;
    if (draft_.language == Language::Other) {
        for (const std::string& path : paths) stubs[path] = draft_.scriptStubs.at(path);
        return stubs;
    }
    if (draft_.language == Language::Java) {
        // With a starter, students get its stubs. These then serve only as a sample that shows
        // which checks need no work, so they can keep their private parts.
        for (const std::string& path : paths)
            stubs[path] = javaStubOf(draft_.reference.at(path),
                                     draft_.stubs ? PrivateParts::Kept : draft_.privateParts);
        for (const auto& [path, text] : draft_.reference) {
            if (draft_.stubs && !draft_.stubs->contains(path)) stubs.emplace(path, text);
        }
        return stubs;
    }
    Files solution, others = draft_.provided;
    for (const DraftProblem& problem : draft_.problems) {
        for (const std::string& path : problem.files) solution[path] = draft_.reference.at(path);
        others.insert(problem.tests.begin(), problem.tests.end());
    }
    std::erase_if(others, [](const auto& file) {
        return isOfFramework(file.first) || languageOfFile(file.first) == nullptr;
    });
    // With a starter, these stubs serve only as a sample, so nothing need be hidden in them.
    if (!draft_.stubs) solution = publicPartOf(solution, others, draft_.privateParts);
    for (const std::string& path : paths) {
        stubs[path] = stubOf(solution.at(path), rowOf(draft_.language), draft_.privateParts);
        if (draft_.failsOnWarnings && isSourceFile(path)) stubs[path].insert(0, unusedIsAllowed);
    }
    return stubs;
}

Files DraftFolder::contents() const {
    Files all = {{"rubric.yaml", rubricOf(draft_)}};
    const auto add = [&](const fs::path& folder, const Files& files) {
        for (const auto& [path, bytes] : files) all[folder / path] = bytes;
    };
    const fs::path given = Assignment::templateFolder;
    const fs::path reference = Assignment::referenceFolder;
    add(reference, draft_.reference);
    add(reference, draft_.asserting);
    add(leftOutFolder, draft_.testsLeftOut);
    add(given, draft_.provided);
    for (const DraftProblem& problem : draft_.problems) {
        Files stubs = emptied(problem.files);
        add(given, draft_.stubs.value_or(stubs));
        const std::string& first = stubs.begin()->first;
        const bool isLikeC =
            languageOfFile(first) != nullptr || first.ends_with(".js") || first.ends_with(".php");
        stubs.begin()->second += format("\n{} expect-score: 0\n", isLikeC                   ? "//"
                                                                  : first.ends_with(".lua") ? "--"
                                                                                            : "#");
        add(Assignment::samplesOf({.id = problem.id}) / "nothing_written", stubs);
        add(fs::path(Assignment::checksFolder) / problem.id, problem.tests);
    }
    return all;
}

void DraftFolder::save() {
    Files wanted = contents();
    if (wanted == saved_) return;
    grader_.reset();
    for (const auto& [path, bytes] : saved_) {
        if (wanted.contains(path)) continue;
        fs::remove(root_ / path);
        for (fs::path above = fs::path(path).parent_path();
             !above.empty() && fs::is_empty(root_ / above); above = above.parent_path())
            fs::remove(root_ / above);
    }
    for (const auto& [path, bytes] : wanted) {
        const auto known = saved_.find(path);
        if (known == saved_.end() || known->second != bytes) writeFile(root_ / path, bytes);
    }
    saved_ = std::move(wanted);
}

Grader& DraftFolder::grader() {
    if (!grader_) grader_ = std::make_unique<Grader>(loadRubric(root_ / "rubric.yaml"), options_);
    return *grader_;
}

std::vector<OfferedCheck> DraftFolder::offeredTo(std::size_t problem) {
    std::vector<OfferedCheck> offered =
        grader().examiner().checksOf(grader().rubric().problems[problem]);
    std::erase_if(offered, [](const OfferedCheck& one) { return one.name == warningsCheck; });
    for (OfferedCheck& check : offered) {
        addWeight(draft_.problems[problem].weights, check);
        if (const DraftCommand* command = commandOf(draft_.problems[problem], check.name))
            addWeight(command->weights, check);
    }
    return offered;
}

Evidence DraftFolder::examineOwn(std::size_t problem, const char* folder) {
    const Problem& asked = grader().rubric().problems[problem];
    return grader().examine(
        asked, grader().assignment().ownAnswer(folder, asked, asked.deliverables[0].language));
}

std::string obstacleIn(const Evidence& evidence) {
    if (evidence.obstacle.empty()) return evidence.error;
    if (evidence.diagnostics.empty()) return evidence.obstacle;
    return format("{}: {}: {}", evidence.obstacle, placeOf(evidence.diagnostics[0].location),
                  evidence.diagnostics[0].message);
}

std::string inBrief(const std::string& reason) {
    constexpr std::size_t longestReason = 300;
    return shorten(reason, longestReason);
}

}  // namespace assay::importing
