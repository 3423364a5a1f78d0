#include "author/mutation_test.hpp"

#include "author/mutate.hpp"
#include "author/python_places.hpp"
#include "report/progress.hpp"
#include "rubric/yaml_file.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr const char* recordName = Assignment::equivalentMutants;

enum class Fate { Caught, Survived, DidNotCompile };

struct MutantTrial {
    std::string file;
    Mutant mutant;
    std::vector<const Grader::Task*> tasks;  ///< of each problem that has the file
    Fate fate = Fate::Survived;

    std::string signature() const { return join({file, mutant.before, mutant.after}, "\n"); }
};

// Each as its file, original line and changed line.
Strings readEquivalents(const fs::path& root) {
    if (!fs::exists(root / recordName)) return {};
    YamlFile file(fs::proximate(root / recordName));
    const YamlMap top(file, file.root(), Strings{"format", "mutants"});
    top.integer("format", 1, 1);
    Strings signatures;
    for (const YamlNode* node : top.list("mutants")) {
        const YamlMap entry(file, *node, Strings{"file", "from", "to", "reason"});
        for (const char* key : {"file", "from", "to", "reason"}) entry.require(key, "...");
        for (const YamlNode* changed : entry.list("to")) {
            signatures.push_back(join({entry.text("file").value_or(""),
                                       entry.text("from").value_or(""), trim(changed->text)},
                                      "\n"));
        }
    }
    file.throwFaults();
    return signatures;
}

Fate fateOf(Grader& grader, const MutantTrial& trial) {
    for (const Grader::Task* task : trial.tasks) {
        Answer answer = task->answer;
        findBy(answer.files, &SourceFile::name, trial.file)->text = trial.mutant.text;
        const ProblemResult result = grader.markCriteria({task->problem, answer, {}});
        throwIfNotGraded(result);
        if (!result.obstacle.empty() || !result.diagnostics.empty()) return Fate::DidNotCompile;
        // A warning is no sign that the checks would notice.
        const auto catchesIt = [&](const CriterionResult& criterion) {
            return (criterion.status == Status::Failed || criterion.status == Status::Partial) &&
                   !grader.rubric().criterion(criterion.id)->noWarnings;
        };
        if (std::ranges::any_of(result.criteria, catchesIt)) return Fate::Caught;
    }
    return Fate::Survived;
}

std::vector<Mutant> mutantsOfFile(const Machine& machine, const SourceFile& file) {
    if (isPythonFile(file.name))
        return mutantsFrom(placesInPython(machine, file.text, "").mutations, file.text, file.text);
    return languageOfFile(file.name) == nullptr ? std::vector<Mutant>() : mutantsOf(file.text);
}

std::vector<MutantTrial> trialsOf(const Machine& machine,
                                  const std::vector<Grader::Task>& references) {
    std::vector<MutantTrial> trials;
    for (const Grader::Task& task : references) {
        const Deliverable swapped{.files = task.problem->useReference};
        for (const SourceFile& file : task.answer.files) {
            if ((file.use > Use::IfNeeded && !isPythonFile(file.name)) ||
                !task.problem->deliverables[0].lists(file.name) || swapped.lists(file.name))
                continue;
            if (findBy(trials, &MutantTrial::file, file.name) == nullptr) {
                for (const Mutant& mutant : mutantsOfFile(machine, file))
                    trials.push_back({file.name, mutant, {}});
            }
            for (MutantTrial& trial : trials) {
                if (trial.file == file.name) trial.tasks.push_back(&task);
            }
        }
    }
    return trials;
}

}  // namespace

Finding testMutants(Grader& grader, std::vector<CaughtMutant>& caught) {
    const Assignment& assignment = grader.assignment();
    const Strings equivalents = readEquivalents(assignment.root());
    std::vector<Grader::Task> references;
    for (const Problem& problem : grader.rubric().problems) {
        if (problem.isAllManual() || !problem.testsOf.empty()) continue;
        references.push_back({&problem, assignment.referenceAnswer(problem), {}});
    }
    std::vector<MutantTrial> trials = trialsOf(grader.machine(), references);
    Progress progress("Mutants", trials.size());
    forEachInParallel(trials.size(), grader.machine().jobs(), [&](std::size_t index) {
        trials[index].fate = fateOf(grader, trials[index]);
        progress.advance(trials[index].file);
    });

    Strings faults;
    Strings unused = equivalents;
    std::map<Fate, std::size_t> counts;
    for (const MutantTrial& trial : trials) {
        ++counts[trial.fate];
        if (trial.fate == Fate::Caught) caught.push_back({trial.file, trial.mutant});
        if (trial.fate != Fate::Survived) continue;
        std::erase(unused, trial.signature());
        if (has(equivalents, trial.signature())) continue;
        faults.push_back(
            format("this mutant survives; strengthen a check, or record in {} why it is right:\n"
                   "--- {}/{}\n@@ line {} @@\n-{}\n+{}",
                   recordName, Assignment::referenceFolder, trial.file, trial.mutant.line,
                   trial.mutant.before, trial.mutant.after));
    }
    const std::size_t survivors = faults.size();
    for (const std::string& signature : unused) {
        faults.push_back(format("{} records a mutant that does not survive; remove it:\n{}",
                                recordName, signature));
    }
    return {format("{} compile: {} caught, {} recorded as equivalent, {} others survive ({} more "
                   "do not compile)",
                   countOf(counts[Fate::Caught] + counts[Fate::Survived], "mutant"),
                   counts[Fate::Caught], counts[Fate::Survived] - survivors, survivors,
                   counts[Fate::DidNotCompile]),
            faults,
            false,
            {},
            !trials.empty()};
}

}  // namespace assay
