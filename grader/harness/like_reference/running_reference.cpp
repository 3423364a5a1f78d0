#include "harness/like_reference/running_reference.hpp"

#include "assignment/programs.hpp"
#include "calls/budget.hpp"
#include "calls/judge_run.hpp"
#include "harness/like_reference/promises.hpp"
#include "harness/required_reference.hpp"
#include "intake/file_names.hpp"
#include "runner/suite/record.hpp"
#include "source/java_members.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::sequences {
namespace {

Project referenceProjectOf(const Assignment& assignment, const Problem& problem) {
    Project project =
        assignment.projectOf(problem, requiredReferenceOf(assignment, problem), Swap::None);
    adaptProject(project);
    return project;
}

void addDocumentedExceptions(const std::string& source, Strings& documented) {
    static const Pattern tag(R"(@(?:throws|exception)\s+(?:\w+\.)*(\w+))");
    const std::vector<JavaMember> members = javaMembersOf(source);
    for (const JavaMember& member : members) {
        if (member.kind != JavaMember::Kind::Method) continue;
        for (const Match& match : tag.searchAll(commentBefore(member, source)))
            addOnce(documented, checkNameOf(member, members) + " " + match[1]);
    }
}

std::string handoutOf(const Assignment& assignment) {
    static const Pattern name(
        R"((?i)(?:readme|handout|instructions|assignment|spec|specification)\.(?:md|txt))");
    std::string text;
    for (const fs::path& file : assignment.files()) {
        if (file.parent_path() == Assignment::templateFolder &&
            name.fullMatch(file.filename().string()))
            text += assignment.textOf(file) + "\n\n";
    }
    return text;
}

// A kit's rubric has none of the settings, which may tell of hidden checks.
Specification specificationOf(const Assignment& assignment, const Problem& asked) {
    const Problem& problem = *findBy(assignment.rubric().problems, &Problem::id, asked.id);
    const Deliverable& deliverable = problem.deliverables[0];
    const LikeReference& settings = problem.likeReference.value();
    Specification specification{{}, {}, settings.without, settings.anyOrder,
                                {}, {}, settings.values};
    const std::string handout = handoutOf(assignment);
    const auto read = [&](const std::string& source) {
        addDocumentedExceptions(source, specification.documented);
        for (const std::string& promise : promisesIn(source, handout))
            addOnce(specification.promises, promise);
    };
    for (const SourceFile& file : assignment.referenceAnswer(problem).files) {
        if (!deliverable.lists(file.name)) continue;
        specification.studentsFiles.push_back(baseName(file.name));
        read(file.text);
    }
    for (const auto& [path, text] : assignment.given(deliverable).stubs) read(text);
    for (const auto& [path, text] : assignment.given(deliverable).provided)
        specification.providedFiles.push_back(baseName(path));
    return specification;
}

CheckerJob jobOfReference(const BuiltProgram& program, const Limits& limits) {
    if (const Evidence evidence = program.evidence(); !program.canRun()) {
        throw GraderError(
            "with the reference, " + evidence.obstacle +
            (evidence.diagnostics.empty() ? "" : ": " + evidence.diagnostics[0].message));
    }
    return program.runnable({.limits = limits, .subject = Subject::Reference});
}

}  // namespace

void adaptProject(Project& project) {
    project.isCalledByName = true;
    compileNamedClasses(project);
}

RunningReference::RunningReference(const HarnessParts& parts, const Problem& problem)
    : specification_(specificationOf(parts.assignment, problem)),
      program_(
          parts.build(problem, referenceProjectOf(parts.assignment, problem), Subject::Reference)),
      job_(jobOfReference(program_, parts.machine.limits())),
      runner_(job_) {}

std::string RunningReference::ask(const std::string& function, const std::string& request) {
    Reply reply = runner_.call({protocol::Isolation::Continue, function, request,
                                Budget(job_.limits, nullptr).allow(0, 0)});
    if (reply.ending == Ending::Returned) return std::move(reply.value);
    throw GraderError("no sequences could be made of the reference: " +
                      (reply.ending == Ending::RunnerFault
                           ? reply.detail
                           : failureOfEnding(reply, job_.limits).message));
}

Recording RunningReference::record(const Strings& checks, std::uint64_t seed, std::int64_t cases) {
    return suite::decoded<Recording>(
        ask("assay_explore", suite::encoded(Question{specification_, checks, seed, cases})));
}

ShrinkReply RunningReference::simplify(const Recording& recording, const Sequence& failing,
                                       int first) {
    ShrinkOrder order{specification_, {}, {}, first};
    for (const Member& member : recording.members) order.signatures.push_back(member.signature);
    for (const Step& step : failing) order.operations.emplace_back(step.member, step.operation);
    return suite::decoded<ShrinkReply>(ask("assay_shrink", suite::encoded(order)));
}

std::string hashOfSpecification(const Assignment& assignment, const Problem& problem) {
    return Hasher().add(suite::encoded(specificationOf(assignment, problem))).hex();
}

Recording surveyReference(const HarnessParts& parts, const Problem& problem) {
    constexpr std::int64_t cases = 20;
    const Project project = referenceProjectOf(parts.assignment, problem);
    Strings key = {parts.machine.identity(), parts.toolkits.of(project).prepare(problem, project),
                   hashOfSpecification(parts.assignment, problem)};
    for (const ProjectFile& file : project.files) append(key, {file.path, file.text});
    if (const auto known = parts.machine.cache().readNote("members", key))
        return suite::decoded<Recording>(*known);
    Recording survey = RunningReference(parts, problem).record({}, 1, cases);
    survey.sequences.clear();
    parts.machine.cache().writeNote("members", key, suite::encoded(survey));
    return survey;
}

}  // namespace assay::sequences
