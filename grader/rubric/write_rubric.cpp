#include <yaml-cpp/emitter.h>

#include <utility>

#include "rubric/load_program.hpp"
#include "rubric/rubric.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

void put(YAML::Emitter& out, const std::string& key, const std::string& value) {
    if (!value.empty()) out << YAML::Key << key << YAML::Value << value;
}

void put(YAML::Emitter& out, const std::string& key, const Strings& values) {
    if (values.empty()) return;
    out << YAML::Key << key << YAML::Value << YAML::Flow << YAML::BeginSeq;
    for (const std::string& value : values) out << value;
    out << YAML::EndSeq;
}

void putCriterion(YAML::Emitter& out, const Criterion& criterion) {
    out << YAML::BeginMap;
    put(out, "id", criterion.id.substr(criterion.id.find('.') + 1));
    put(out, "title", criterion.title);
    put(out, "points", criterion.points.exact());
    if (criterion.noWarnings) {
        put(out, "no_warnings", "true");
    } else {
        put(out, "checks", criterion.checks);
    }
    put(out, "requires", criterion.prerequisites);
    put(out, "hint", criterion.hint);
    Strings kinds;
    for (const FailureKind kind : criterion.hintFor) kinds.push_back(nameOf(kind));
    put(out, "hint_for", kinds);
    put(out, "hint_requires", criterion.hintPrerequisites);
    if (criterion.visibility != Visibility::Visible)
        put(out, "visibility", nameOf(criterion.visibility));
    if (criterion.proportional) put(out, "scoring", "proportional");
    if (criterion.noLeaks) put(out, "no_leaks", "true");
    if (criterion.extraCredit) put(out, "extra_credit", "true");
    if (criterion.manual) put(out, "manual", "true");
    if (criterion.statedBound) put(out, "stated_bound", "true");
    if (!criterion.tiers.empty()) {
        out << YAML::Key << "tiers" << YAML::Value << YAML::BeginMap;
        for (const auto& [degree, share] : criterion.tiers) {
            put(out, degree == 0 ? "1" : format("n^{}", degree), share.exact());
        }
        out << YAML::EndMap;
    }
    out << YAML::EndMap;
}

void putFiles(YAML::Emitter& out, const Problem& problem) {
    Strings files, standards;
    for (const Deliverable& deliverable : problem.deliverables) append(files, deliverable.files);
    put(out, "files", files);
    put(out, "working_folder", problem.workingFolder);
    put(out, "suite", problem.suite);
    // Its settings only shape the recording, and may tell of hidden checks.
    put(out, "like_reference", problem.likeReference ? "true" : "");
    put(out, "tests_of", problem.testsOf);
    put(out, "use_reference", problem.useReference);
    for (const auto& [language, standard] : problem.compile.standards)
        standards.push_back(standard);
    if (problem.compile.positions.empty()) return;
    out << YAML::Key << "compile" << YAML::Value << YAML::BeginMap;
    put(out, "standard", standards);
    put(out, "flags", problem.compile.flags);
    put(out, "warnings", problem.compile.warnings);
    out << YAML::EndMap;
}

void putProgram(YAML::Emitter& out, const ProgramOptions& program) {
    out << YAML::Key << "program" << YAML::Value << YAML::BeginMap;
    for (const auto& [key, value] : settingsOf(program)) put(out, key, value);
    put(out, "judge_flags", program.judgeFlags);
    out << YAML::EndMap;
}

// A command that no criterion uses may be a hidden one.
void putCommands(YAML::Emitter& out, const Problem& problem) {
    put(out, "build", problem.build);
    if (problem.commands.empty()) return;
    const Strings checks = problem.checks();
    out << YAML::Key << "commands" << YAML::Value << YAML::BeginMap;
    for (const CourseCommand& command : problem.commands) {
        if (std::ranges::none_of(checks, [&](const std::string& one) { return command.owns(one); }))
            continue;
        out << YAML::Key << command.name << YAML::Value << YAML::BeginMap;
        put(out, "run", command.run);
        put(out, "with", command.with);
        put(out, "results", command.results);
        out << YAML::EndMap;
    }
    out << YAML::EndMap;
}

void putProblem(YAML::Emitter& out, const Problem& problem) {
    out << YAML::BeginMap;
    put(out, "id", problem.id);
    put(out, "title", problem.title);
    if (problem.program) putProgram(out, *problem.program);
    putFiles(out, problem);
    putCommands(out, problem);
    if (problem.nearMissShare != 0) put(out, "near_miss", problem.nearMissShare.exact());
    if (problem.hiddenPoints != 0) put(out, "hidden_points", problem.hiddenPoints.exact());
    out << YAML::Key << "criteria" << YAML::Value << YAML::BeginSeq;
    for (const Criterion& criterion : problem.criteria) putCriterion(out, criterion);
    out << YAML::EndSeq << YAML::Key << "advice" << YAML::Value << YAML::BeginSeq;
    for (const Advice& advice : problem.advice) {
        out << YAML::BeginMap;
        put(out, "loop_variables", advice.loopVariables);
        put(out, "message", advice.message);
        out << YAML::EndMap;
    }
    out << YAML::EndSeq;
    if (!problem.forbidden.headers.empty() || !problem.forbidden.functions.empty()) {
        out << YAML::Key << "forbid" << YAML::Value << YAML::BeginMap;
        put(out, "headers", problem.forbidden.headers);
        put(out, "functions", problem.forbidden.functions);
        out << YAML::EndMap;
    }
    out << YAML::EndMap;
}

void putLatePolicy(YAML::Emitter& out, const LatePolicy& policy) {
    out << YAML::Key << "late" << YAML::Value << YAML::BeginMap;
    put(out, "due", asWritten(*policy.due));
    put(out, "time_zone", policy.timeZone);
    put(out, "grace_minutes", std::to_string(policy.grace.count()));
    put(out, "penalty_per_day",
        policy.penaltyIsShare ? (policy.penaltyPerDay * 100).exact() + "%"
                              : policy.penaltyPerDay.exact());
    if (policy.cutoffDays) put(out, "cutoff_days", std::to_string(*policy.cutoffDays));
    put(out, "attempt", nameOf(policy.attempt));
    out << YAML::EndMap;
}

void putProblems(YAML::Emitter& out, const Rubric& rubric, const std::string& sheet) {
    out << YAML::Key << "problems" << YAML::Value << YAML::BeginSeq;
    for (const Problem& problem : rubric.problems) {
        if (problem.sheet == sheet) putProblem(out, problem);
    }
    out << YAML::EndSeq;
}

}  // namespace

std::string toYaml(const Rubric& rubric) {
    YAML::Emitter out;
    out << YAML::BeginMap;
    put(out, "format", "1");
    put(out, "title", rubric.title);
    put(out, "seed", std::to_string(rubric.seed));
    put(out, "java_release", std::to_string(rubric.javaRelease));
    put(out, "packages", rubric.packages);
    if (rubric.late) putLatePolicy(out, *rubric.late);
    if (rubric.checksPerHour) {
        out << YAML::Key << "submissions" << YAML::Value << YAML::BeginMap;
        put(out, "per_hour", std::to_string(*rubric.checksPerHour));
        out << YAML::EndMap;
    }
    out << YAML::Key << "limits" << YAML::Value << YAML::BeginMap;
    auto putLimit = [&](const char* key, std::int64_t value) {
        put(out, key, std::to_string(value));
    };
    Limits(rubric.limits).describe(putLimit);
    out << YAML::EndMap << YAML::Key << "sheets" << YAML::Value << YAML::BeginSeq;
    std::string previous;
    for (const Problem& problem : rubric.problems) {
        if (problem.sheet.empty() || problem.sheet == std::exchange(previous, problem.sheet))
            continue;
        out << YAML::BeginMap;
        put(out, "id", problem.sheet);
        putProblems(out, rubric, problem.sheet);
        out << YAML::EndMap;
    }
    out << YAML::EndSeq;
    putProblems(out, rubric, "");
    out << YAML::EndMap;
    return std::string(out.c_str()) + "\n";
}

}  // namespace assay
