#include "harness/data_folders.hpp"
#include "harness/harnesses.hpp"
#include "harness/required_reference.hpp"
#include "harness/test_list.hpp"
#include "suite/kit_copy.hpp"
#include "suite/suite_files.hpp"
#include "suite/suite_text.hpp"
#include "suite/test_match.hpp"
#include "suite/test_run.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

struct Suite {
    std::vector<ProjectFile> files;  ///< as the author has them
    FrameworkKind kind{};
    std::vector<suite::Test> tests;
    bool renamesMain = false;
};

// Adds the numbered forms of these names, such as "name (2)", which our test gets if a student's
// test has taken its name.
Strings withNamesakes(Strings names, const std::vector<suite::Test>* present) {
    if (present == nullptr) return names;
    for (const suite::Test& test : *present) {
        if (has(names, test.givenName)) addOnce(names, test.name);
    }
    return names;
}

class SuiteHarness : public RunningHarness {
public:
    explicit SuiteHarness(const HarnessParts& parts)
        : RunningHarness(parts),
          frameworks_(parts.assignment),
          data_(parts.assignment, parts.machine.cache()) {}

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        std::vector<OfferedCheck> offered;
        for (const suite::Test& test : suiteOf(problem).tests)
            offered.push_back(
                {test.name, test.tags, test.isOptional, test.file, static_cast<int>(test.line)});
        return offered;
    }

    std::vector<ProjectFile> filesFor(const Problem& /*problem*/, Language /*language*/) override {
        return {};
    }

    void adapt(const Problem& problem, const Strings& checks, Project& project) override {
        const Suite& suite = suiteOf(problem);
        if (suite.renamesMain) std::ranges::for_each(project.files, endMainWithReturn);
        append(project.files, adapted_.get(problem.id + "\n" + join(checks, "\n"), [&] {
            std::vector<ProjectFile> files = suite.files;
            eraseOthers(files, problem, checks);
            for (ProjectFile& file : files)
                file.isSecret = problem.visibilityOf(checks.at(0)) != Visibility::Visible;
            return readyToBuild(files, suite.kind, problem);
        }));
        project.framework = frameworkOf(suite);
    }

    bool runsBesideAnswer() const override { return true; }
    bool namesItsChecks() const override { return true; }

    std::string hashFor(const Problem& problem, const Strings& /*checks*/) override {
        Hasher hasher;
        for (const ProjectFile& file : suiteOf(problem).files) hasher.add(file.path).add(file.text);
        return hasher.hex();
    }

    void pack(const Problem& problem, const Project& /*project*/, const fs::path& target) override {
        const Suite& suite = suiteOf(problem);
        std::vector<ProjectFile> files = suite.files;
        eraseOthers(files, problem, problem.checks());
        eraseTracesOfHiddenTests(files, suite.files);
        for (const ProjectFile& file : files) writeFile(target / file.path, file.text);
        std::vector<suite::Test> tests = suite.tests;
        std::erase_if(tests,
                      [&](const suite::Test& test) { return !has(problem.checks(), test.name); });
        writeFile(target / preparedTestList(problem), suite::encoded(tests));
        frameworks_.pack(suite.kind, target);
    }

private:
    const Suite& suiteOf(const Problem& problem) {
        return suites_.get(problem.id, [&] {
            return problem.suite.empty() || problem.hasJunitSuite() ? Suite() : load(problem);
        });
    }

    std::shared_ptr<const Framework> frameworkOf(const Suite& suite) {
        return frameworks_.of(suite.kind, frameworkSettingsIn(suite.files));
    }

    Suite load(const Problem& problem) {
        const Assignment& assignment = parts_.assignment;
        const auto prepared = readIfPresent(assignment.root() / preparedTestList(problem));
        if (assignment.isPrepared() && !prepared) return {};
        Suite suite{suiteFilesOf(assignment, problem)};
        const auto kind = frameworks_.kindOf(suite.files);
        if (!kind) {
            refuseLine(assignment.rubric().path, problem.suitePosition,
                       "these files include none of GoogleTest, Catch2 and doctest; name the files "
                       "that hold the tests");
        }
        suite.kind = *kind;
        suite.renamesMain = renamesMain(suite.files, problem.compile.flags);
        suite.tests =
            prepared ? suite::decoded<std::vector<suite::Test>>(*prepared) : list(problem, suite);
        return suite;
    }

    std::vector<suite::Test> list(const Problem& problem, const Suite& suite) {
        const Answer reference = requiredReferenceOf(parts_.assignment, problem);
        Project project = parts_.assignment.projectOf(problem, reference, Swap::None);
        append(project.files, readyToBuild(suite.files, suite.kind, problem));
        project.framework = frameworkOf(suite);
        std::vector<suite::Test> tests = listTestsOfReference(
            parts_, problem, project, data_.of(problem, reference, Visibility::Hidden));
        const Strings canaries = canariesOf(suite);
        std::erase_if(tests, [&](const suite::Test& test) { return has(canaries, test.name); });
        return tests;
    }

    void eraseOthers(std::vector<ProjectFile>& files, const Problem& problem,
                     const Strings& checks) {
        std::vector<PlacedTest> wanted, unwanted;
        for (const suite::Test& test : suiteOf(problem).tests)
            (has(checks, test.name) ? wanted : unwanted)
                .push_back({test.name, {test.file, test.line}});
        const Problem& whole =
            *findBy(parts_.assignment.rubric().problems, &Problem::id, problem.id);
        for (const std::string& name : eraseTests(files, wanted, unwanted)) {
            const bool isOpen = problem.visibilityOf(name) == Visibility::Visible ||
                                problem.visibilityOf(checks.at(0)) != Visibility::Visible;
            const bool hidesAny =
                std::ranges::any_of(whole.criteria, [](const Criterion& criterion) {
                    return criterion.visibility != Visibility::Visible;
                });
            if (isOpen || !hidesAny) continue;
            const Location& place = findBy(unwanted, &PlacedTest::name, name)->location;
            throw InputError(format(
                "{}:{}: {} is not visible, but the same code makes a test that is; give it a test "
                "or an instantiation of its own",
                place.file, place.line, name));
        }
    }

    static bool getsCanary(const ProjectFile& file) { return file.use == Use::Compiled; }

    static Strings canariesOf(const Suite& suite) {
        Strings names;
        for (std::size_t index = 0; index < suite.files.size(); ++index) {
            if (getsCanary(suite.files[index])) names.push_back(canaryName(suite.kind, index));
        }
        return names;
    }

    std::vector<ProjectFile> readyToBuild(std::vector<ProjectFile> files, FrameworkKind kind,
                                          const Problem& problem) const {
        const Deliverable& asked = problem.deliverables[0];
        Strings paths;
        for (const auto* texts :
             {&parts_.assignment.given(asked).provided, &parts_.assignment.given(asked).stubs}) {
            for (const auto& [path, text] : *texts) paths.push_back(path);
        }
        const std::set<std::string> macros = macrosChangedBy(files);
        std::vector<ProjectFile> guards;
        for (std::size_t index = 0; index < files.size(); ++index) {
            ProjectFile& file = files[index];
            useOurFramework(file);
            for (ProjectFile& guard : guardIncludes(file, files, paths)) {
                if (findBy(guards, &ProjectFile::path, guard.path) == nullptr)
                    guards.push_back(std::move(guard));
            }
            if (getsCanary(file)) {
                file.text += format("\n#ifdef ASSAY_FRAMEWORK\n{}\n#endif\n",
                                    canaryTest(kind, index, macros));
            }
        }
        append(files, guards);
        return files;
    }

    static std::optional<std::string> nameInBuild(const suite::Test& test, const Suite& suite,
                                                  const std::vector<suite::Test>& present,
                                                  const Project& built) {
        const auto isItsFile = [&](const ProjectFile& file) {
            return file.owner == FileOwner::Harness && file.path == test.file;
        };
        const auto file = std::ranges::find_if(built.files, isItsFile);
        if (file == built.files.end()) return nameAmong(present, test, suite.tests, "");
        // A test of the student's own may have the name of one of ours that did not compile.
        if (statementAt(file->text, test.line).empty()) return std::nullopt;
        return nameAmong(present, test, suite.tests, file->text);
    }

    std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& project,
                                        const CheckerJob& job) override {
        const Suite& suite = suiteOf(problem);
        const std::vector<CheckOutcome> calibration = calibrationOf(job);
        TestRun tests(job, project);
        // If the program cannot even list them, each test's own run says why.
        const auto listed = tests.list();
        const auto* present = std::get_if<std::vector<suite::Test>>(&listed);
        const bool isDisarmed = std::ranges::any_of(
            withNamesakes(canariesOf(suite), present),
            [&](const std::string& canary) { return tests.isDisarmed(canary); });
        std::vector<CheckOutcome> outcomes;
        for (const std::string& name : job.checks) {
            const CheckOutcome* reference = findBy(calibration, &CheckOutcome::name, name);
            if (judgesNobody(reference)) {
                outcomes.push_back(*reference);
            } else if (isDisarmed) {
                outcomes.push_back(
                    {name,
                     Verdict::Failed,
                     {FailureKind::Tampering,
                      "a test that must fail passes with this code, so no test counts "
                      "until the instructor has looked"}});
                outcomes.back().flags = {{DoubtKind::DisarmedAssertions}};
            } else {
                const suite::Test& test = *findBy(suite.tests, &suite::Test::name, name);
                const auto built =
                    present == nullptr ? name : nameInBuild(test, suite, *present, project);
                outcomes.push_back(built ? tests.run(name, reference, *built)
                                         : TestRun::notBuilt(name));
                Failure& failure = outcomes.back().failure;
                if (failure.missing == name) failure.location = {test.file, test.line};
            }
        }
        return outcomes;
    }

    Frameworks frameworks_;
    DataFolders data_;
    OnceMap<Suite> suites_;
    OnceMap<std::vector<ProjectFile>> adapted_;
};

}  // namespace

std::unique_ptr<Harness> makeSuiteHarness(const HarnessParts& parts) {
    return std::make_unique<SuiteHarness>(parts);
}

}  // namespace assay
