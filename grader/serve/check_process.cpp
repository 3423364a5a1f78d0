#include "serve/check_process.hpp"

#include <cstdlib>

#include "course/work_so_far.hpp"
#include "report/student_view.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/process.hpp"

namespace assay {

CheckReport checkInProcess(const CheckOrder& order, const std::stop_token& stop) {
    // The rubric's limits end every run far sooner; this is for a fault of our own.
    constexpr std::chrono::minutes longest(30);
    const char* path = std::getenv("PATH");
    Process process({"/usr/bin/env", format("PATH={}", path != nullptr ? path : "/usr/bin:/bin"),
                     installation::program(), checkProcessCommand});
    const auto end = std::chrono::steady_clock::now() + longest;
    const std::string line = json::write(order) + "\n";
    std::string_view unsent = line;
    std::string received;
    while (process.transfer(unsent, received) != Process::Transfer::Closed) {
        if (stop.stop_requested() || std::chrono::steady_clock::now() > end)
            throw GraderError("the check was stopped before it ended");
    }
    const int status = process.wait();
    auto report = status == 0 ? json::read<CheckReport>(received) : std::nullopt;
    if (!report)
        throw GraderError(
            format("the check ended with status {}: {}", status, trim(process.errors())));
    return std::move(*report);
}

std::string carryOutCheck(const std::string& order) {
    const auto ordered = json::read<CheckOrder>(order);
    if (!ordered) throw InputError("this command is only for `assay serve` to run");
    Grader grader(loadRubric(ordered->rubric), ordered->options);
    const Sandbox& sandbox = grader.machine().sandbox();
    if (sandbox.layer() == Layer::None) throw GraderError("there is no sandbox any more");
    for (const std::string& secret : ordered->secrets) sandbox.hide(secret);

    std::vector<Attempt> attempts;
    for (const std::string& folder : ordered->attempts) {
        Attempt& attempt = attempts.emplace_back();
        for (const StoredFile& file : listFolder(folder, SIZE_MAX)) attempt.files.push_back({file});
    }
    const Result result = grader.grade(
        layAttempts(attempts, grader.assignment(), grader.wholeRubric(), {}).submission);
    if (result.hasError()) throw GraderError(join(result.errors(), "\n"));
    CheckReport report{.result = forStudent(result, {})};
    report.result.flags.clear();  // The page says what was not read or recognised.
    // Every report repeats the files beneath its attempt, which the storage limit does not count.
    std::size_t room = 256 * kibibyte;
    for (const ProblemResult& problem : result.problems) {
        std::vector<SourceFile>& shown = report.sources.emplace_back();
        for (const SourceFile& file : problem.sources) {
            if (file.text.size() > room) continue;
            room -= file.text.size();
            shown.push_back(file);
        }
    }
    return json::write(report);
}

}  // namespace assay
