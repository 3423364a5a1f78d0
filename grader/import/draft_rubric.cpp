#include <yaml-cpp/emitter.h>

#include "import/draft.hpp"
#include "rubric/rubric.hpp"
#include "source/lexer.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr int threadsAllowed = 1024;
constexpr int processesAllowed = 64;
constexpr std::size_t widestList = 60;

void putWords(YAML::Emitter& out, const char* key, const Strings& values) {
    if (values.empty()) return;
    out << key << (join(values, ", ").size() <= widestList ? YAML::Flow : YAML::Block)
        << YAML::BeginSeq;
    for (const std::string& value : values) out << value;
    out << YAML::EndSeq;
}

void putPair(YAML::Emitter& out, const char* key, const std::string& value) { out << key << value; }

void putDraftCriterion(YAML::Emitter& out, const DraftCriterion& criterion) {
    out << YAML::BeginMap;
    putPair(out, "id", criterion.id);
    if (criterion.title != criterion.id) putPair(out, "title", criterion.title);
    putPair(out, "points", criterion.points.exact());
    putWords(out, "checks", criterion.checks);
    if (criterion.proportional) putPair(out, "scoring", "proportional");
    if (criterion.hidden) putPair(out, "visibility", "hidden");
    out << YAML::EndMap;
}

void putProgramOf(YAML::Emitter& out, const DraftProblem& problem) {
    out << "program" << YAML::BeginMap;
    if (!problem.run.empty()) putPair(out, "run", problem.run);
    // A course with command lines compares with diff.
    if (problem.hasCommandLines()) putPair(out, "compare", "exact");
    const bool mendsPrompts = has(problem.faultsToMend, FailureKind::Prompt);
    putPair(out, "prompts", problem.hasCommandLines() || mendsPrompts ? "0%" : "90%");
    putPair(out, "undefined_behaviour",
            has(problem.faultsToMend, FailureKind::UndefinedBehaviour) ? "0%" : "50%");
    if (!problem.input.empty()) out << "input" << YAML::Literal << problem.input;
    out << YAML::EndMap;
}

// The search for a near miss could then do all the work.
bool isOneSmallEdit(const Draft& draft, const DraftProblem& problem) {
    constexpr std::size_t mostTokens = 8;
    if (!problem.faultsToMend.empty()) return true;
    std::size_t changed = 0;
    for (const std::string& path : problem.files) {
        if (!draft.stubs || !draft.stubs->contains(path) || languageOfFile(path) == nullptr)
            return false;
        const auto sortedWordsOf = [](const std::string& text) {
            Strings words;
            for (const Token& token : tokenize(text).code) words.push_back(token.text);
            std::ranges::sort(words);
            return words;
        };
        Strings differing;
        std::ranges::set_symmetric_difference(sortedWordsOf(draft.reference.at(path)),
                                              sortedWordsOf(draft.stubs->at(path)),
                                              std::back_inserter(differing));
        changed += differing.size();
    }
    return changed <= mostTokens;
}

void putLikeReferenceOf(YAML::Emitter& out, const DraftProblem& problem) {
    if (problem.without.empty()) return putPair(out, "like_reference", "true");
    out << "like_reference" << YAML::BeginMap;
    putWords(out, "without", problem.without);
    out << YAML::EndMap;
}

void putCommandsOf(YAML::Emitter& out, const DraftProblem& problem) {
    if (problem.commands.empty()) return;
    out << "commands" << YAML::BeginMap;
    for (const DraftCommand& command : problem.commands) {
        out << command.name << YAML::BeginMap;
        putPair(out, "run", command.run);
        putWords(out, "with", command.with);
        if (!command.results.empty()) putPair(out, "results", command.results);
        out << YAML::EndMap;
    }
    out << YAML::EndMap;
}

Strings packagesFor(const Draft& draft) {
    static const Pattern tool(R"(\b(?:(python3 -m pytest)|(python3|c?make|gcc|g\+\+|ruby)) )");
    Strings lines, packages;
    for (const DraftProblem& problem : draft.problems) {
        append(lines, {problem.build, problem.run});
        for (const DraftCommand& command : problem.commands) lines.push_back(command.run);
    }
    for (const Match& match : tool.searchAll(join(lines, " \n") + " ")) {
        addOnce(packages, match[1].empty() ? match[2] : "python3-pytest");
        if (match[2] == "cmake") addOnce(packages, "make");
    }
    if (contains(join(lines, " "), "ConsoleLauncher")) packages.emplace_back("junit5");
    return packages;
}

}  // namespace

std::string rubricOf(const Draft& draft) {
    YAML::Emitter out;
    out << YAML::BeginMap;
    putPair(out, "format", "1");
    putPair(out, "title", draft.title);
    putPair(out, "seed", std::to_string(draft.seed));
    putPair(out, "near_miss", "60%");
    if (draft.javaRelease > Rubric().javaRelease)
        putPair(out, "java_release", std::to_string(draft.javaRelease));
    putWords(out, "packages", packagesFor(draft));
    if (draft.language != Language::Other && (!draft.standards.empty() || !draft.flags.empty())) {
        out << "compile" << YAML::BeginMap;
        putWords(out, "standard", draft.standards);
        putWords(out, "flags", draft.flags);
        out << YAML::EndMap;
    }
    if (draft.usesThreads || draft.usesProcesses) {
        out << "limits" << YAML::Flow << YAML::BeginMap;
        if (draft.usesThreads) putPair(out, "threads", std::to_string(threadsAllowed));
        if (draft.usesProcesses) putPair(out, "processes", std::to_string(processesAllowed));
        out << YAML::EndMap;
    }
    out << "problems" << YAML::BeginSeq;
    for (const DraftProblem& problem : draft.problems) {
        out << YAML::BeginMap;
        putPair(out, "id", problem.id);
        putWords(out, "files", problem.files);
        putWords(out, "suite", problem.suite);
        if (isOneSmallEdit(draft, problem)) putPair(out, "near_miss", "0%");
        if (problem.judge == DraftProblem::Judge::LikeReference) putLikeReferenceOf(out, problem);
        if (!problem.workingFolder.empty()) putPair(out, "working_folder", problem.workingFolder);
        putWords(out, "absent_files", problem.absentFiles);
        if (!problem.build.empty()) putPair(out, "build", problem.build);
        if (problem.judge == DraftProblem::Judge::Cases) putProgramOf(out, problem);
        putCommandsOf(out, problem);
        out << "criteria" << YAML::BeginSeq;
        for (const DraftCriterion& criterion : problem.criteria) putDraftCriterion(out, criterion);
        out << YAML::EndSeq << YAML::EndMap;
    }
    out << YAML::EndSeq << YAML::EndMap;
    return std::string(out.c_str()) + "\n";
}

}  // namespace assay::importing
