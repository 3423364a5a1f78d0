#include "author/mutation_test.hpp"

#include "author/mutate.hpp"
#include "author/samples.hpp"
#include "report/progress.hpp"
#include "rubric/yaml_file.hpp"
#include "score/score.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr const char* recordName = Assignment::equivalentMutants;

enum class Fate { Caught, Survived, DidNotCompile };

struct MutantTrial {
    const Problem* problem;
    Answer answer;
    Mutant mutant;
    Fate fate = Fate::Survived;

    std::string signature() const {
        return join({problem->cppFile, mutant.before, mutant.after}, "\n");
    }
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
    const ProblemResult result =
        scoreProblem(*trial.problem, trial.answer, grader.examine(*trial.problem, trial.answer));
    if (const auto* broken = findBy(result.criteria, &CriterionResult::status, Status::Error))
        throw GraderError(broken->failure.message);
    if (!result.obstacle.empty()) return Fate::DidNotCompile;
    return failedCriteria(result).empty() ? Fate::Survived : Fate::Caught;
}

}  // namespace

Finding testMutants(Grader& grader) {
    const Assignment& assignment = grader.workshop().assignment;
    const Strings equivalents = readEquivalents(assignment.root());
    std::vector<MutantTrial> trials;
    for (const Problem& problem : grader.rubric().problems) {
        Answer answer = assignment.ownAnswer(Assignment::referenceFolder, problem, Language::Cpp);
        for (const Mutant& mutant : mutantsOf(answer.files.at(0).text)) {
            answer.files[0].text = mutant.text;
            trials.push_back({&problem, answer, mutant});
        }
    }
    Progress progress("Mutants", trials.size());
    forEachInParallel(trials.size(), grader.workshop().jobs, [&](std::size_t index) {
        trials[index].fate = fateOf(grader, trials[index]);
        progress.advance(trials[index].problem->cppFile);
    });

    Strings faults;
    Strings unused = equivalents;
    std::map<Fate, std::size_t> counts;
    for (const MutantTrial& trial : trials) {
        ++counts[trial.fate];
        if (trial.fate != Fate::Survived) continue;
        std::erase(unused, trial.signature());
        if (has(equivalents, trial.signature())) continue;
        faults.push_back(
            format("this mutant survives; strengthen a check, or record in {} why it is right:\n"
                   "--- {}/{}\n@@ line {} @@\n-{}\n+{}",
                   recordName, Assignment::referenceFolder, trial.problem->cppFile,
                   trial.mutant.line, trial.mutant.before, trial.mutant.after));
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
            faults};
}

}  // namespace assay
