#include "import/observed_cases.hpp"

#include "import/build_lines.hpp"
#include "import/draft_folder.hpp"
#include "import/given_files.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// The usual runner of N.run files makes this folder before it starts.
constexpr const char* outputFolder = "tests-out";

std::string partOf(const FoundCase& found, const char* ending) {
    const auto part = found.parts.find(ending);
    return part == found.parts.end() ? "" : part->second;
}

std::string pathFrom(const std::string& folder, const std::string& typed) {
    return (fs::path(folder) / typed).lexically_normal();
}

class CaseObserver {
public:
    CaseObserver(Trial& trial, Builder builder)
        : trial_(trial), draft_(trial.draft()), problem_(trial.problem()), builder_(builder) {}

    void run() {
        chooseFolder();
        const BuiltSolution built = chooseBuild();
        trial_.adopt(built);
        // Without a line of its own, the problem gets the build that explains a crash best.
        static const Pattern bareName(R"([\w-]+)");
        if (draft_.language != Language::Other) {
            if (draft_.language != Language::Java) problem_.run = "./" + shellWord(program_);
            if (builder_ == Builder::Assay && bareName.fullMatch(program_)) problem_.build.clear();
        }
        for (const FoundCase& found : problem_.cases) place(found, built);
    }

private:
    // The lines may be meant for any folder above them: the one from which their paths lead to
    // files.
    void chooseFolder() {
        static const Pattern typed(R"((?:^|[\s<>=('"])([\w.-]*(?:/[\w.+-]+)+))");
        const auto first = std::ranges::find_if(
            problem_.cases, [](const FoundCase& one) { return one.parts.contains(".run"); });
        Strings folders = {""};
        for (const fs::path& part :
             fs::path(first == problem_.cases.end() ? "" : first->origin).parent_path())
            folders.push_back(fs::path(folders.back()) / part);
        int best = -1;
        for (const std::string& folder : folders) {
            int found = 0;
            std::map<std::string, int> programs;
            for (const FoundCase& one : problem_.cases) {
                for (const Match& match : typed.searchAll(partOf(one, ".run"))) {
                    const std::string path = pathFrom(folder, match[1]);
                    if (draft_.course.contains(path)) {
                        ++found;
                    } else if (match[1].starts_with('.') && !path.starts_with("..")) {
                        ++programs[path];
                    }
                }
            }
            const auto called =
                std::ranges::max_element(programs, {}, &std::pair<const std::string, int>::second);
            found = 2 * found + (called == programs.end() ? 0 : 1);
            if (found <= best) continue;
            best = found;
            folder_ = folder;
            program_ =
                called == programs.end() ? fs::path(problem_.main).stem().string() : called->first;
        }
    }

    // Whatever the build calls it, a program has its sources' names in it.
    std::string programAmong(const Files& built) const {
        if (built.contains(program_) || hasLines()) return program_;
        for (const auto& [path, bytes] : built) {
            if (isBuiltProgram(bytes) && contains(bytes, baseName(problem_.main) + '\0') &&
                !isOneOf(fs::path(path).extension().string(), {".o", ".so"}))
                return path;
        }
        return program_;
    }

    bool hasLines() const {
        return std::ranges::any_of(problem_.cases,
                                   [](const FoundCase& one) { return one.parts.contains(".run"); });
    }

    std::optional<BuiltSolution> buildAsCourse() {
        for (const CourseBuild& build : courseBuildsIn(draft_.course, problem_.main)) {
            for (const std::string& target : {std::string(), build.targetOf(program_)}) {
                auto built = trial_.build(build.line(target));
                if (!built || !built->project.contains(programAmong(built->project))) continue;
                program_ = programAmong(built->project);
                built->isCourses = true;
                return built;
            }
        }
        return std::nullopt;
    }

    BuiltSolution chooseBuild() {
        if (draft_.language == Language::Other) return trial_.build("").value();
        std::optional<BuiltSolution> built;
        if (builder_ == Builder::Course) built = buildAsCourse();
        for (const std::string& line :
             OwnBuild(draft_, problem_, trial_.project()).program(program_)) {
            if (!built) built = trial_.build(line);
        }
        if (!built && builder_ == Builder::Assay) {
            builder_ = Builder::Course;
            built = buildAsCourse();
        }
        if (!built) {
            throw InputError(
                format("{}: the solution does not build: {}; mend that, and import again",
                       problem_.main, inBrief(trial_.complaint())));
        }
        return *built;
    }

    std::string lineOf(const FoundCase& found, const std::string& run) const {
        const std::string before = trim(partOf(found, ".pre"));
        Strings steps;
        if (!folder_.empty()) steps.push_back("cd " + shellWord(folder_));
        if (contains(before + run, outputFolder))
            steps.push_back(format("mkdir -p {}", outputFolder));
        if (!before.empty()) steps.push_back(format("({}) >/dev/null 2>&1", before));
        steps.push_back(run);
        return join(steps, "; ");
    }

    // For a case whose preparation writes the expected output. That may depend on the machine or on
    // the student's files, so it cannot be stored.
    void addAsCommand(const FoundCase& found, const BuiltSolution& built) {
        const std::string stem =
            shellWord(fs::path(found.origin)
                          .replace_extension()
                          .lexically_relative(folder_.empty() ? "." : folder_));
        std::string run = format("({}) >.out 2>.err; echo $? >.rc", trim(partOf(found, ".run")));
        const char* joint = "; ";
        for (const auto& [ours, theirs] :
             {std::pair(".ans", ".out"), {".err", ".err"}, {".status", ".rc"}}) {
            if (found.parts.contains(ours))
                run += format("{}diff {}{} {}", std::exchange(joint, " && "), stem, theirs, theirs);
        }
        const std::string line = lineOf(found, run);
        const Observation seen = trial_.run(built, line);
        const Files used = trial_.neededBy(built, line, seen, [&](const Observation& other) {
            return other.result.status == seen.result.status;
        });
        addCommand(problem_,
                   {.name = "case_" + found.name,
                    .run = line,
                    .isHidden = problem_.hiddenChecks.contains("cases/" + found.name) ||
                                trial_.holdsSecret(used)},
                   used);
    }

    void place(const FoundCase& found, const BuiltSolution& built) {
        const std::string check = "cases/" + found.name;
        const Pattern answer(format(R"(>\s*\S*\b{}\.(?:out|err|rc)\b)",
                                    Pattern::literal(fs::path(found.origin).stem())));
        if (answer.search(partOf(found, ".pre"))) return addAsCommand(found, built);
        BuiltSolution ready = built;
        for (const auto& [ending, bytes] : found.parts) {
            if (ending != ".pre") problem_.tests[check + ending] = bytes;
            if (ending.starts_with(".files/")) ready.project[ending.substr(7)] = bytes;
        }
        std::string line = problem_.run + " " + trim(partOf(found, ".args"));
        if (found.parts.contains(".run")) line = lineOf(found, trim(partOf(found, ".run")));
        ready.project[".input"] = partOf(found, ".in");
        const auto fed = [&] {
            return format("(\n{}\n) <.input | cksum; exit ${{PIPESTATUS[0]}}", line);
        };
        Observation seen = trial_.run(ready, fed());
        if (found.parts.contains(".run") && contains(seen.result.errors, "/tmp/") &&
            !contains(partOf(found, ".err"), "/tmp/")) {
            line = trial_.avoidTmp(line, seen);
            seen = trial_.run(ready, fed());
        }
        if (found.parts.contains(".run")) problem_.tests[check + ".run"] = line + "\n";
        Files used = trial_.neededBy(ready, fed(), seen, [&](const Observation& other) {
            return other.result.status == seen.result.status &&
                   other.result.output == seen.result.output &&
                   other.result.errors == seen.result.errors;
        });
        for (const auto& [path, bytes] : used)
            problem_.tests.emplace(format("{}.files/{}", check, path), bytes);
        std::erase_if(
            used, [&](const auto& file) { return found.parts.contains(".files/" + file.first); });
        if (trial_.holdsSecret(used)) problem_.hiddenChecks.insert(check);
    }

    Trial& trial_;
    Draft& draft_;
    DraftProblem& problem_;
    Builder builder_;
    std::string folder_;   ///< in which the lines start
    std::string program_;  ///< its path in the project
};

}  // namespace

void observeCases(Trial& trial, Builder builder) { CaseObserver(trial, builder).run(); }

}  // namespace assay::importing
