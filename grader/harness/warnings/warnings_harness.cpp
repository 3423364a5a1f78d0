#include "harness/harnesses.hpp"
#include "toolchain/adapter_names.hpp"
#include "toolchain/bindings.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

constexpr std::size_t warningsShown = 10;

Failure failureFrom(const std::vector<Diagnostic>& warnings) {
    Failure failure;
    failure.kind = FailureKind::Warnings;
    failure.message = format("the compiler gives {}; the first: {}",
                             countOf(warnings.size(), "warning"), warnings[0].message);
    failure.location = warnings[0].location;
    Strings others;
    for (std::size_t index = 1; index < std::min(warnings.size(), warningsShown); ++index) {
        const auto& [location, message] = warnings[index];
        others.push_back(format("{}:{}: {}", location.file, location.line, message));
    }
    failure.difference = join(others, "\n");
    return failure;
}

class WarningsHarness : public Harness {
public:
    explicit WarningsHarness(const HarnessParts& parts) : parts_(parts) {}

    std::vector<OfferedCheck> checksOf(const Problem& /*problem*/) override {
        return {{warningsCheck}};
    }

    // The binding makes the compiler look inside templates.
    std::vector<ProjectFile> filesFor(const Problem& problem, Language language) override {
        const fs::path binding = Assignment::bindingOf(problem, language);
        if (!fs::exists(parts_.assignment.root() / binding)) return {};
        return bindingFiles(parts_.assignment, problem, language, parts_.checker);
    }

    void adapt(const Problem& problem, const Strings& /*checks*/, Project& project) override {
        renameClashingAdapters(project,
                               parts_.assignment.given(*problem.deliverableIn(project.language)));
    }

    std::string hashFor(const Problem& problem, const Strings& /*checks*/) override {
        return join(problem.compile.warnings, " ");
    }

    Evidence run(const Problem& problem, const Project& project, CheckerJob job) override {
        const Build found =
            parts_.toolkits.of(project.language)
                .findWarnings(problem, project, *parts_.machine.sandbox().newWorkspace());
        if (!found.obstacle.empty()) return {found.obstacle, found.diagnostics};
        Evidence evidence;
        // No other harness builds this program, to see what it uses.
        if (!problem.forbidden.empty() && problem.checks().size() == 1)
            evidence = parts_.build(problem, project, job.subject).evidence();
        evidence.checks = {
            found.diagnostics.empty()
                ? CheckOutcome{warningsCheck, Verdict::Passed}
                : CheckOutcome{warningsCheck, Verdict::Failed, failureFrom(found.diagnostics)}};
        return evidence;
    }

    void pack(const Problem& /*problem*/, const Project& /*project*/,
              const fs::path& /*target*/) override {}

private:
    HarnessParts parts_;
};

}  // namespace

std::unique_ptr<Harness> makeWarningsHarness(const HarnessParts& parts) {
    return std::make_unique<WarningsHarness>(parts);
}

}  // namespace assay
