#include <unistd.h>

#include <fstream>
#include <iostream>
#include <thread>
#include <utility>

#include "cli/commands.hpp"
#include "cli/gradescope_metadata.hpp"
#include "report/ci_formats.hpp"
#include "report/student_view.hpp"
#include "report/terminal.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

struct CheckArguments {
    std::string path, format = "text", minimum, audience, metadata, timeLimit, draft;
    Strings only;
    bool watch = false;
};

class Check {
public:
    Check(const Settings& settings, const CheckArguments& arguments)
        : settings_(settings), arguments_(arguments), path_(submissionPath(arguments.path)) {}

    ExitStatus run() {
        requireChoice("--format", arguments_.format,
                      {"text", "json", "junit", "gradescope", "github"});
        if (!arguments_.audience.empty())
            requireChoice("--for", arguments_.audience, {"student", "instructor"});
        if (arguments_.watch && arguments_.format != "text")
            throw InputError("--watch shows text; leave out --format");
        if (!arguments_.draft.empty() &&
            (arguments_.format != "gradescope" || arguments_.timeLimit.empty()))
            throw InputError(
                "--draft keeps Gradescope's results; add --format gradescope and --time-limit");
        if (arguments_.watch && !arguments_.timeLimit.empty())
            throw InputError("--watch has no end; leave out --time-limit");
        std::optional<Moment> end;
        if (!arguments_.timeLimit.empty())
            end =
                std::chrono::steady_clock::now() +
                std::chrono::seconds(wholeNumber("--time-limit", arguments_.timeLimit, 1, 86'400));
        bar(1);
        Rubric rubric = settings_.rubric();
        // Gradescope cannot withhold a mark, so it gets none that rests on some of the cases.
        // With a time limit, the checks run in turns, which could not share one surplus.
        if (arguments_.format == "gradescope" || end) rubric.limits.stepSurplus = Limits::unlimited;
        // Before the build, so that a wrong path is reported at once.
        const Submission submission = readSubmission(path_, rubric.documents());
        const GraderOptions options = settings_.graderOptions();
        Grader grader(std::move(rubric), options, arguments_.only);
        // On Gradescope this grades strangers, beside the hidden checks.
        if (!arguments_.metadata.empty()) {
            requireProtection(grader, options);
            nextCheck_ = nextGradescopeCheck(arguments_.metadata, grader.rubric());
        }
        const auto writeDraft = [&](Result draft) {
            if (!arguments_.draft.empty())
                writeAtomically(
                    fs::absolute(arguments_.draft),
                    renderGradescope(
                        shown(withLateness(std::move(draft), grader.rubric()), grader.rubric()),
                        nextCheck_));
        };
        const Result result = withLateness(
            end ? grader.gradeInTime(submission, *end, writeDraft) : grader.grade(submission),
            grader.rubric());
        print(shown(result, grader.rubric()));
        if (arguments_.watch) watch(grader, submission, result);
        if (result.hasError()) {
            // The text report has said why; the other formats go to a file, and the log should say
            // it too.
            if (arguments_.format == "text") return ExitStatus::GraderFailed;
            throw GraderError(join(shown(result, grader.rubric()).errors(), "\n"));
        }
        const auto minimum = bar(result.maxScore);
        return (minimum ? result.score < *minimum : result.lostPoints()) ? ExitStatus::Faulted
                                                                         : ExitStatus::Done;
    }

private:
    Result withLateness(Result result, const Rubric& rubric) const {
        if (!arguments_.metadata.empty())
            applyGradescopeLateness(arguments_.metadata, rubric, result);
        return result;
    }

    std::optional<Rational> bar(const Rational& maximum) const {
        const std::string& typed = arguments_.minimum;
        if (typed.empty()) return std::nullopt;
        const bool percent = typed.ends_with('%');
        const auto value = Rational::parse(typed.substr(0, typed.size() - (percent ? 1 : 0)));
        if (!value || *value < 0)
            throw InputError("--min-score " + typed +
                             ": give points, such as 20, or a share, such as 80%");
        return percent ? *value * maximum * Rational(1, 100) : *value;
    }

    Result shown(const Result& result, const Rubric& rubric) const {
        const bool byDefault =
            arguments_.audience.empty() && isOneOf(arguments_.format, {"github", "junit"});
        return byDefault || arguments_.audience == "student"
                   ? forStudent(result, {false, rubric.published})
                   : result;
    }

    TerminalOptions terminal() const {
        return {colourFor(STDOUT_FILENO), [this](const std::string& criterion) {
                    Strings words = {"debug", criterion};
                    if (!arguments_.path.empty()) words.push_back(arguments_.path);
                    return settings_.commandLine(words);
                }};
    }

    void print(const Result& result) const {
        const fs::path from =
            fs::proximate(fs::is_directory(path_) ? path_ : fs::absolute(path_).parent_path());
        const std::string folder = from == "." ? "" : (from / "").string();
        if (arguments_.format == "json") {
            std::cout << toJson(result);
        } else if (arguments_.format == "junit") {
            std::cout << renderJunit(result, folder);
        } else if (arguments_.format == "gradescope") {
            std::cout << renderGradescope(result, nextCheck_);
            // Gradescope shows this to staff only.
            if (!arguments_.metadata.empty()) std::cerr << renderText(result, {});
        } else {
            std::cout << renderText(result, terminal());
        }
        if (arguments_.format != "github") return;
        std::cout << renderGithubAnnotations(result, folder);
        if (const char* summary = std::getenv("GITHUB_STEP_SUMMARY")) {
            std::ofstream(summary, std::ios::app) << renderGithubSummary(result);
        }
    }

    // Polling, because WSL's Windows drives and network folders send no notifications.
    [[noreturn]] void watch(Grader& grader, Submission graded, Result result) const {
        const auto textsOf = [&](const Submission& submission, std::size_t problem) {
            Answer answer =
                grader.assignment().answerTo(grader.rubric().problems[problem], submission);
            for (const Answer& rival : answer.rivals) append(answer.files, rival.files);
            Strings texts;
            for (const SourceFile& file : answer.files) texts.push_back(file.text);
            return texts;
        };
        for (bool changed = true;; std::this_thread::sleep_for(std::chrono::milliseconds(150))) {
            std::cout.flush();
            if (std::exchange(changed, false))
                std::cerr << "\nWatching for changes; Ctrl-C stops.\n";
            Submission submission;
            try {
                submission = readSubmission(path_, grader.wholeRubric().documents());
            } catch (const std::exception&) {
                continue;  // An editor was half-way through saving.
            }
            std::vector<std::size_t> edited;
            for (std::size_t index = 0; index < result.problems.size(); ++index) {
                if (textsOf(submission, index) != textsOf(graded, index)) edited.push_back(index);
            }
            if (edited.empty()) continue;
            graded = submission;
            // Unedited problems come from the cache. One is shown too if its score has changed
            // through a prerequisite.
            const Result before = std::exchange(result, grader.grade(submission));
            for (std::size_t index = 0; index < result.problems.size(); ++index) {
                if (result.problems[index].score != before.problems[index].score)
                    addOnce(edited, index);
            }
            std::ranges::sort(edited);
            const Result view = shown(result, grader.rubric());
            std::cout << '\n';
            for (const std::size_t index : edited)
                std::cout << renderProblem(view.problems[index], terminal());
            std::cout << renderTotal(view, terminal());
            changed = true;
        }
    }

    const Settings& settings_;
    const CheckArguments& arguments_;
    fs::path path_;
    std::string nextCheck_;
};

}  // namespace

fs::path submissionPath(const std::string& typed) {
    return typed.empty() ? fs::proximate(Settings::kitFolder().value_or(".")) : fs::path(typed);
}

Command checkCommand(const Settings& settings) {
    auto arguments = std::make_shared<CheckArguments>();
    return {
        "check",
        "Grade one submission",
        "assay check my-work --only part1",
        {{"path", "PATH", "A folder, an archive or a file (default: here)", &arguments->path},
         {"--only", "ID", "Just this sheet, problem or criterion; may be repeated",
          &arguments->only},
         {"--format", "FORMAT", "text (default), json, junit, gradescope or github",
          &arguments->format},
         {"--min-score", "POINTS", "Succeed at this score or more, such as 20 or 80%",
          &arguments->minimum},
         {"--watch", "", "Grade again whenever a file is saved", &arguments->watch},
         {"--for", "READER",
          "student (default for junit and github) leaves out hidden inputs; instructor",
          &arguments->audience},
         {"--metadata", "FILE", "Apply the late policy from Gradescope's submission_metadata.json",
          &arguments->metadata},
         {"--time-limit", "SECONDS", "Share this much time among the criteria, and score what ran",
          &arguments->timeLimit},
         {"--draft", "FILE", "With that, keep Gradescope's results so far in this file",
          &arguments->draft}},
        [&settings, arguments] { return Check(settings, *arguments).run(); }};
}

}  // namespace assay
