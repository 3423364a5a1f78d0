#include "assignment/programs.hpp"
#include "harness/harnesses.hpp"
#include "harness/time_share.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "suite/junit_jars.hpp"
#include "suite/suite_files.hpp"
#include "suite/suite_text.hpp"
#include "suite/test_run.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t mostNamed = 10;

/// A faulty version: the files in which it differs from the reference.
struct Bug {
    std::string check;
    std::string hint;
    std::map<std::string, std::string> files;  ///< by their paths in its folder
};

std::string hintIn(const std::string& text) {
    static const Pattern hint(R"((?i)hint:\s*(.+))");
    for (const Comment& comment : lexSource(text).comments) {
        if (const Match match = hint.fullMatch(comment.text)) return match[1];
    }
    return "";
}

// A name that was made at run time could carry the reference's text out.
std::string shownName(const suite::Test& test, const Project& project) {
    static const Pattern word(R"([A-Za-z_]\w*)");
    const ProjectFile* file = findBy(project.files, &ProjectFile::path, test.file);
    const bool isOwn = file != nullptr && file->owner == FileOwner::Student;
    const bool isTyped =
        isOwn && std::ranges::all_of(word.searchAll(test.name), [&](const Match& one) {
            return contains(file->text, one[0]);
        });
    return isTyped ? shorten(printableLine(test.name), 100)
           : isOwn ? format("the one on line {}", test.line % 100'000)
                   : "one";
}

// A test that passes or fails by chance says nothing of the code.
bool repeats(TestRun& run, const CheckOutcome& outcome, const CheckOutcome& reference, int times) {
    while (times > 0 && run.run(outcome.name, &reference).verdict == outcome.verdict) --times;
    return times == 0;
}

class BugsHarness : public Harness {
public:
    explicit BugsHarness(const HarnessParts& parts)
        : parts_(parts), frameworks_(parts.assignment) {}

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        std::vector<OfferedCheck> offered;
        for (const Bug& bug : bugsOf(problem)) offered.push_back({bug.check});
        return offered;
    }

    std::vector<ProjectFile> filesFor(const Problem& /*problem*/, Language /*language*/) override {
        return {};
    }

    // Makes a project of the reference's code and the student's tests.
    void adapt(const Problem& problem, const Strings& /*checks*/, Project& project) override {
        std::vector<ProjectFile> tests = project.files;
        std::erase_if(tests, [](const ProjectFile& file) {
            return file.owner != FileOwner::Student || frameworkOfInclude(file.path);
        });
        const Project& reference = referenceFor(problem);
        project.files = reference.files;
        project.headerLanguage = reference.language;
        const bool isJava = project.language == Language::Java;
        if (isJava && junit::isUsedBy(tests)) project.framework = jarsOf(problem);
        const auto kind = acceptedFramework(problem);
        if (kind && has(frameworksUsedBy(tests), *kind)) {
            Strings settings = frameworkSettingsIn(tests);
            // Each other setting would cost a build of the framework.
            std::erase_if(settings, [](const std::string& one) { return !contains(one, "GMOCK"); });
            project.framework = frameworks_.of(*kind, settings);
        }
        for (ProjectFile& file : tests) {
            // A glob does not make a file of tests part of an ordinary answer, but here it does.
            if (isSourceFile(file.path) && problem.deliverables[0].lists(file.path))
                file.use = Use::Compiled;
            useOurFramework(file);
            if (findBy(project.files, &ProjectFile::path, file.path) == nullptr)
                project.files.push_back(std::move(file));
        }
        if (isJava) compileNamedClasses(project);
    }

    bool namesItsChecks() const override { return true; }

    std::string hashFor(const Problem& problem, const Strings& /*checks*/) override {
        Hasher hasher;
        for (const Bug& bug : bugsOf(problem)) {
            for (const auto& [path, text] : bug.files) hasher.add({bug.check, path, text});
        }
        for (const ProjectFile& file : referenceFor(problem).files)
            hasher.add(file.path).add(file.text);
        return hasher.hex();
    }

    Evidence run(const Problem& problem, const Project& given, CheckerJob job) override {
        if (!given.framework)
            return {"the tests do not include the test framework that the template does"};
        const BuiltProgram program = parts_.build(problem, given, job.subject);
        Evidence evidence = program.evidence();
        if (!program.canRun()) return evidence;
        CheckOutcome remarks;
        const std::vector<CheckOutcome> valid =
            findValidTests(given, program.runnable(job), remarks);
        const std::vector<CheckOutcome> calibration = calibrationOf(job);
        const auto outcomeOf = [&](const std::string& name) -> CheckOutcome {
            const CheckOutcome* reference = findBy(calibration, &CheckOutcome::name, name);
            const Bug& bug = *findBy(bugsOf(problem), &Bug::check, name);
            if (judgesNobody(reference)) return *reference;
            if (!valid.empty() &&
                isCaught(problem, withBug(program.project(), bug, problem), job, valid))
                return {name, Verdict::Passed};
            return {name,
                    Verdict::Failed,
                    {FailureKind::MissedBug, format("no test catches {}{}", name,
                                                    bug.hint.empty() ? "" : ": " + bug.hint)}};
        };
        const auto runSome = [&](const Strings& checks) {
            std::vector<CheckOutcome> outcomes;
            std::ranges::transform(checks, std::back_inserter(outcomes), outcomeOf);
            return outcomes;
        };
        evidence.checks =
            job.deadline ? runInTurns(problem, job, evidence, runSome) : runSome(job.checks);
        evidence.checks.at(0).notes = remarks.notes;
        // A missed bug gets the tests' flags: a test that the sandbox made fail might have caught
        // it.
        if (CheckOutcome* missed = findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Failed))
            append(missed->flags, remarks.flags);
        return evidence;
    }

    void pack(const Problem& problem, const Project& /*project*/, const fs::path& target) override {
        const Assignment& assignment = parts_.assignment;
        copyFolder(assignment.root() / folderOfBugs(problem), target / folderOfBugs(problem));
        const Problem& tested = testedBy(problem);
        const fs::path home = target / assignment.homeOf(Assignment::referenceFolder,
                                                         problem.deliverables[0].language);
        for (const Problem* one : {&tested, &problem}) {
            for (const SourceFile& file : assignment.referenceAnswer(*one).files)
                writeFile(home / file.name, file.text);
        }
        if (const auto kind = acceptedFramework(problem)) frameworks_.pack(*kind, target);
        if (problem.deliverables[0].language == Language::Java)
            junit::packJars(*jarsOf(problem), problem, target);
    }

private:
    static fs::path folderOfBugs(const Problem& problem) {
        return fs::path(Assignment::checksFolder) / problem.id / "bugs";
    }

    const Problem& testedBy(const Problem& problem) const {
        return *findBy(parts_.assignment.rubric().problems, &Problem::id, problem.testsOf);
    }

    // Only the framework of the reference's own tests is accepted, as a machine may lack any other.
    std::optional<FrameworkKind> acceptedFramework(const Problem& problem) {
        return accepted_.get(problem.id, [&] { return frameworks_.kindOf(modelTestsOf(problem)); });
    }

    std::shared_ptr<const Framework> jarsOf(const Problem& problem) {
        return jars_.get(problem.id, [&] {
            return std::make_shared<const Framework>(
                junit::loadJars(parts_.assignment, problem, modelTestsOf(problem)));
        });
    }

    std::vector<ProjectFile> modelTestsOf(const Problem& problem) const {
        std::vector<ProjectFile> files;
        for (const SourceFile& file : parts_.assignment.referenceAnswer(problem).files)
            files.push_back({file.name, file.text});
        return files;
    }

    const Project& referenceFor(const Problem& problem) {
        return references_.get(problem.id, [&] {
            const Problem& tested = testedBy(problem);
            Project project = parts_.assignment.projectOf(
                tested, parts_.assignment.referenceAnswer(tested), Swap::None);
            std::erase_if(project.files, [](const ProjectFile& file) {
                return file.use == Use::IfNeeded && definesMain(file.text) &&
                       !file.path.ends_with(".java");
            });
            for (ProjectFile& file : project.files) {
                file.isSecret = file.owner == FileOwner::Student;
                file.owner = FileOwner::Provided;
            }
            return project;
        });
    }

    const std::vector<Bug>& bugsOf(const Problem& problem) {
        return bugs_.get(problem.id, [&] {
            std::vector<Bug> bugs;
            if (problem.testsOf.empty()) return bugs;
            for (const fs::path& file :
                 filesUnder(parts_.assignment.root() / folderOfBugs(problem))) {
                if (!file.has_parent_path() || languageOfFile(file.string()) == nullptr) continue;
                const std::string check = "bugs/" + file.begin()->string();
                if (bugs.empty() || bugs.back().check != check) bugs.push_back({check});
                const std::string text = parts_.assignment.textOf(folderOfBugs(problem) / file);
                bugs.back().files[file.lexically_relative(*file.begin())] = text;
                if (bugs.back().hint.empty()) bugs.back().hint = hintIn(text);
            }
            return bugs;
        });
    }

    static Project withBug(Project project, const Bug& bug, const Problem& problem) {
        for (const auto& [path, text] : bug.files) {
            const auto replaced =
                std::ranges::find_if(project.files, [&, &own = path](const ProjectFile& file) {
                    return file.isFixed() && (file.path == own || file.path.ends_with("/" + own));
                });
            if (replaced == project.files.end()) {
                throw InputError(
                    format("{}: the reference of {} has no such file; rename it",
                           (folderOfBugs(problem).parent_path() / bug.check / path).string(),
                           problem.testsOf));
            }
            replaced->text = text;
        }
        return project;
    }

    // Those that pass on the reference, each with what it cost there.
    static std::vector<CheckOutcome> findValidTests(const Project& project, const CheckerJob& job,
                                                    CheckOutcome& remarks) {
        Strings& notes = remarks.notes;
        TestRun run(job, project);
        const auto listed = run.list();
        if (std::holds_alternative<Failure>(listed)) {
            notes.emplace_back("The tests crash before any of them starts.");
            return {};
        }
        std::vector<suite::Test> tests = std::get<std::vector<suite::Test>>(listed);
        std::erase_if(tests, [](const suite::Test& test) { return test.isOptional; });
        if (std::ssize(tests) > job.limits.tests) {
            notes.push_back(
                format("Only the first {} of the {} tests count.", job.limits.tests, tests.size()));
            tests.resize(job.limits.tests);
        }
        std::vector<CheckOutcome> valid;
        Strings invalid;
        // With no reference to go by, a test has the least budget; and its own leaks are its own.
        const CheckOutcome unknown{.leaks = true};
        for (const suite::Test& test : tests) {
            // The Java runner finds a test by its given name alone.
            CheckOutcome outcome =
                run.run(project.language == Language::Java ? test.givenName : test.name, &unknown);
            if (outcome.verdict == Verdict::Passed && repeats(run, outcome, unknown, 2)) {
                valid.push_back(std::move(outcome));
            } else {
                for (const Doubt& flag : outcome.flags) addOnce(remarks.flags, flag);
                invalid.push_back(shownName(test, project));
            }
        }
        if (tests.empty()) notes.emplace_back("There are no tests.");
        if (invalid.empty()) return valid;
        const std::size_t count = invalid.size();
        invalid.resize(std::min(count, mostNamed));
        notes.push_back(format("{} on a right solution, and so {} not count: {}{}.",
                               count == 1 ? "1 test fails" : format("{} tests fail", count),
                               count == 1 ? "does" : "do", join(invalid, ", "),
                               count > mostNamed ? ", …" : ""));
        return valid;
    }

    bool isCaught(const Problem& problem, const Project& faulty, const CheckerJob& job,
                  const std::vector<CheckOutcome>& valid) const {
        const BuiltProgram program = parts_.build(problem, faulty, job.subject);
        if (!program.canRun())
            throw GraderError("with one of the bugs, " + program.evidence().obstacle);
        const CheckerJob ready = program.runnable(job);
        TestRun run(ready, faulty);
        // A test that does not build against this version has caught nothing.
        return std::ranges::any_of(valid, [&](const CheckOutcome& onReference) {
            const CheckOutcome outcome = run.run(onReference.name, &onReference);
            return outcome.verdict == Verdict::Failed && outcome.failure.missing.empty() &&
                   repeats(run, outcome, onReference, 9);
        });
    }

    HarnessParts parts_;
    Frameworks frameworks_;
    OnceMap<std::vector<Bug>> bugs_;
    OnceMap<std::shared_ptr<const Framework>> jars_;
    OnceMap<Project> references_;
    OnceMap<std::optional<FrameworkKind>> accepted_;
};

}  // namespace

std::unique_ptr<Harness> makeBugsHarness(const HarnessParts& parts) {
    return std::make_unique<BugsHarness>(parts);
}

}  // namespace assay
