#include "assignment/programs.hpp"
#include "harness/data_folders.hpp"
#include "harness/harnesses.hpp"
#include "harness/required_reference.hpp"
#include "harness/test_list.hpp"
#include "intake/file_names.hpp"
#include "source/java_members.hpp"
#include "source/lexer.hpp"
#include "suite/junit_jars.hpp"
#include "suite/junit_text.hpp"
#include "suite/suite_files.hpp"
#include "suite/test_run.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

struct JunitSuite {
    std::vector<ProjectFile> files;
    std::shared_ptr<const Framework> jars;
    std::vector<suite::Test> tests;  ///< the `givenName` of each is what the runner finds it by
};

void addSuiteTo(Project& project, const std::vector<ProjectFile>& files, const JunitSuite& suite) {
    static const Pattern ofLibrary(
        R"((?:org\.(?:junit|hamcrest|assertj|opentest4j)|junit)(?:\..*)?)");
    // Students often hand in our tests, or have our libraries' sources.
    std::erase_if(project.files, [&](const ProjectFile& file) {
        const auto isNamesake = [&](const ProjectFile& ours) {
            return baseName(ours.path) == baseName(file.path);
        };
        return std::ranges::any_of(suite.files, isNamesake) ||
               ofLibrary.fullMatch(javaPackageOf(file.text));
    });
    // Of two classes with one name, javac blames the later.
    project.files.insert(project.files.begin(), files.begin(), files.end());
    project.framework = suite.jars;
    compileNamedClasses(project);
}

// Raises a test's budget to the steps that its own timeout is worth, up to a second's: the course
// allows that long, however quick the reference is.
CheckOutcome allowingTimeout(CheckOutcome reference, const suite::Test& test,
                             const Limits& limits) {
    static const Pattern timeout(R"(\[timeout=(\d{1,9})\])");
    constexpr std::uint64_t stepsPerMillisecond = 3'000'000, mostMilliseconds = 1000;
    if (const Match match = timeout.search(join(test.tags, ""))) {
        const std::uint64_t allowed =
            stepsPerMillisecond * std::min<std::uint64_t>(match.number(1), mostMilliseconds);
        for (std::uint64_t& steps : reference.calls.steps)
            steps = std::max(steps, allowed / limits.stepFactor);
    }
    return reference;
}

// An IDE adds a package line unasked, and a student may drop ours.
void useSuitesPackage(Project& project, const JunitSuite& suite, const TemplateFiles& given) {
    static const Pattern line(R"(package\s+[\w.]+\s*;)");
    Strings own, wanted, ofTests;
    for (const ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Student || file.use != Use::Compiled) continue;
        addOnce(own, javaPackageOf(file.text));
        if (const auto stub = given.stubs.find(file.path);
            stub != given.stubs.end() && !stub->second.empty())
            addOnce(wanted, javaPackageOf(stub->second));
    }
    if (own.size() != 1) return;
    for (const ProjectFile& file : suite.files) {
        if (javaPackageOf(file.text) == own[0] ||
            (!own[0].empty() && contains(file.text, own[0] + ".")))
            return;
        addOnce(ofTests, javaPackageOf(file.text));
    }
    if (wanted.empty()) wanted = ofTests;
    for (ProjectFile& file : project.files) {
        if (wanted.size() != 1 || file.owner != FileOwner::Student ||
            javaPackageOf(file.text) != own[0])
            continue;
        const Match old = line.search(lexSource(file.text).code);
        file.text.replace(old ? old.position : 0, old ? old[0].size() : 0,
                          wanted[0].empty() ? "" : format("package {}; ", wanted[0]));
    }
}

class JunitHarness : public RunningHarness {
public:
    explicit JunitHarness(const HarnessParts& parts)
        : RunningHarness(parts), data_(parts.assignment, parts.machine.cache()) {}

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        std::vector<OfferedCheck> offered;
        for (const suite::Test& test : suiteOf(problem).tests)
            offered.push_back({test.name, test.tags, test.isOptional, test.file, test.line});
        return offered;
    }

    std::vector<ProjectFile> filesFor(const Problem& /*problem*/, Language /*language*/) override {
        return {};
    }

    void adapt(const Problem& problem, const Strings& checks, Project& project) override {
        const auto& files = adapted_.get(problem.id + "\n" + join(checks, "\n"), [&] {
            const JunitSuite& suite = suiteOf(problem);
            std::vector<ProjectFile> kept =
                checks.size() == suite.tests.size() ? suite.files : copyWith(problem, checks);
            for (ProjectFile& file : kept)
                file.isSecret = problem.visibilityOf(checks.at(0)) != Visibility::Visible;
            return kept;
        });
        useSuitesPackage(project, suiteOf(problem),
                         parts_.assignment.given(problem.deliverables[0]));
        addSuiteTo(project, files, suiteOf(problem));
    }

    bool runsBesideAnswer() const override { return true; }
    bool namesItsChecks() const override { return true; }

    std::string hashFor(const Problem& problem, const Strings& /*checks*/) override {
        const JunitSuite& suite = suiteOf(problem);
        Hasher hasher;
        for (const ProjectFile& file : suite.files) hasher.add(file.path).add(file.text);
        for (const std::string& jar : suite.jars->units) hasher.add(suite.jars->files.at(jar));
        return hasher.hex();
    }

    void pack(const Problem& problem, const Project& /*project*/, const fs::path& target) override {
        for (const ProjectFile& file : copyWith(problem, problem.checks()))
            writeFile(target / file.path, junit::withoutComments(file.text));
        std::vector<suite::Test> tests = suiteOf(problem).tests;
        std::erase_if(tests,
                      [&](const suite::Test& test) { return !has(problem.checks(), test.name); });
        writeFile(target / preparedTestList(problem), suite::encoded(tests));
        junit::packJars(*suiteOf(problem).jars, problem, target);
    }

private:
    const JunitSuite& suiteOf(const Problem& problem) {
        return suites_.get(problem.id,
                           [&] { return problem.hasJunitSuite() ? load(problem) : JunitSuite(); });
    }

    JunitSuite load(const Problem& problem) {
        const Assignment& assignment = parts_.assignment;
        const auto prepared = readIfPresent(assignment.root() / preparedTestList(problem));
        if (assignment.isPrepared() && !prepared) return {};
        JunitSuite suite{suiteFilesOf(assignment, problem)};
        if (!junit::isUsedBy(suite.files)) {
            refuseLine(assignment.rubric().path, problem.suitePosition,
                       "these files import nothing of JUnit; name the files that hold the tests");
        }
        suite.jars =
            std::make_shared<const Framework>(junit::loadJars(assignment, problem, suite.files));
        if (prepared) {
            suite.tests = suite::decoded<std::vector<suite::Test>>(*prepared);
            return suite;
        }
        const Answer reference = requiredReferenceOf(assignment, problem);
        Project project = assignment.projectOf(problem, reference, Swap::None);
        spellOutImports(suite, project);
        addSuiteTo(project, suite.files, suite);
        suite.tests = listTestsOfReference(parts_, problem, project,
                                           data_.of(problem, reference, Visibility::Hidden));
        return suite;
    }

    static void spellOutImports(JunitSuite& suite, const Project& reference) {
        const auto hasWildcard = [](const ProjectFile& file) { return contains(file.text, ".*;"); };
        if (std::ranges::none_of(suite.files, hasWildcard)) return;
        std::set<std::string> own;
        for (const auto* files : {&std::as_const(suite.files), &reference.files}) {
            for (const ProjectFile& file : *files) {
                for (const JavaMember& member : javaMembersOf(file.text)) {
                    if (member.kind == JavaMember::Kind::Type && member.parent < 0)
                        own.insert(member.names[0]);
                }
            }
        }
        std::set<std::string> classes = junit::classesIn(*suite.jars);
        std::erase_if(classes, [&](const std::string& name) {
            return own.contains(name.substr(name.rfind('.') + 1));
        });
        for (ProjectFile& file : suite.files)
            file.text = junit::withExplicitImports(file.text, classes);
    }

    std::vector<ProjectFile> copyWith(const Problem& problem, const Strings& checks) {
        const JunitSuite& suite = suiteOf(problem);
        const Problem& whole =
            *findBy(parts_.assignment.rubric().problems, &Problem::id, problem.id);
        const bool hidesAny = std::ranges::any_of(whole.criteria, [](const Criterion& one) {
            return one.visibility != Visibility::Visible;
        });
        std::vector<ProjectFile> files = suite.files;
        for (const std::string& name : junit::keepOnly(files, suite.tests, checks)) {
            if (!hidesAny || problem.visibilityOf(name) == Visibility::Visible ||
                problem.visibilityOf(checks.at(0)) != Visibility::Visible)
                continue;
            const suite::Test& test = *findBy(suite.tests, &suite::Test::name, name);
            throw InputError(
                format("{}:{}: {} is not visible, but the same method makes a test that is; "
                       "give it a method of its own",
                       test.file, test.line, name));
        }
        return files;
    }

    std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& project,
                                        const CheckerJob& job) override {
        std::vector<CheckOutcome> calibration = calibrationOf(job);
        TestRun tests(job, project);
        std::vector<CheckOutcome> outcomes;
        for (const std::string& name : job.checks) {
            CheckOutcome* reference = findBy(calibration, &CheckOutcome::name, name);
            const suite::Test& test = *findBy(suiteOf(problem).tests, &suite::Test::name, name);
            if (reference != nullptr && !job.screening)
                *reference = allowingTimeout(*reference, test, job.limits);
            outcomes.push_back(
                judgesNobody(reference) ? *reference : tests.run(name, reference, test.givenName));
            Failure& failure = outcomes.back().failure;
            if (failure.missing == name) failure.location = {test.file, test.line};
        }
        return outcomes;
    }

    DataFolders data_;
    OnceMap<JunitSuite> suites_;
    OnceMap<std::vector<ProjectFile>> adapted_;
};

}  // namespace

std::unique_ptr<Harness> makeJunitHarness(const HarnessParts& parts) {
    return std::make_unique<JunitHarness>(parts);
}

}  // namespace assay
