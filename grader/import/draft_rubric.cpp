#include <yaml-cpp/emitter.h>

#include "import/draft.hpp"

namespace assay::importing {
namespace {

constexpr int threadsAllowed = 1024;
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

}  // namespace

std::string rubricOf(const Draft& draft) {
    YAML::Emitter out;
    out << YAML::BeginMap;
    putPair(out, "format", "1");
    putPair(out, "title", draft.title);
    putPair(out, "seed", std::to_string(draft.seed));
    if (!draft.standards.empty() || !draft.flags.empty()) {
        out << "compile" << YAML::BeginMap;
        putWords(out, "standard", draft.standards);
        putWords(out, "flags", draft.flags);
        out << YAML::EndMap;
    }
    if (draft.usesThreads) {
        out << "limits" << YAML::Flow << YAML::BeginMap;
        putPair(out, "threads", std::to_string(threadsAllowed));
        out << YAML::EndMap;
    }
    out << "problems" << YAML::BeginSeq;
    for (const DraftProblem& problem : draft.problems) {
        out << YAML::BeginMap;
        putPair(out, "id", problem.id);
        putWords(out, "files", problem.files);
        putWords(out, "suite", problem.suite);
        if (!problem.workingFolder.empty()) putPair(out, "working_folder", problem.workingFolder);
        if (problem.judge == DraftProblem::Judge::Cases) putPair(out, "program", "true");
        out << "criteria" << YAML::BeginSeq;
        for (const DraftCriterion& criterion : problem.criteria) putDraftCriterion(out, criterion);
        out << YAML::EndSeq << YAML::EndMap;
    }
    out << YAML::EndSeq << YAML::EndMap;
    return std::string(out.c_str()) + "\n";
}

}  // namespace assay::importing
