#include "calls/screening.hpp"

#include <algorithm>

namespace assay {

void screenVariants(const CheckerJob& job, RunnerLink& link,
                    const std::function<Verdict(const std::string& check)>& runCheck,
                    const std::function<void(const CheckOutcome&)>& report,
                    const std::function<bool()>& agreesBeyondChecks) {
    const auto finish = [&](const std::string& check, Verdict verdict, std::ptrdiff_t passed = 0) {
        CheckOutcome outcome{check, verdict};
        outcome.trial = link.trial();
        outcome.trial->checksPassed = static_cast<int>(passed);
        report(outcome);
    };
    // An error may be the machine's, and then it would cost the student a near miss.
    const auto judge = [&](const std::string& check) {
        const Verdict verdict = runCheck(check);
        return verdict == Verdict::Error ? runCheck(check) : verdict;
    };
    Strings checks = job.checks;
    std::uint64_t work = 0;
    for (const int variant : job.screening->variants) {
        if (variant == protocol::tracingVariant) {
            for (const std::string& check : checks) {
                link.select(variant);
                finish(check, judge(check));
            }
            continue;
        }
        link.select(variant);
        Verdict verdict = Verdict::Passed;
        auto check = checks.begin();
        while (check != checks.end() && (verdict = judge(*check)) == Verdict::Passed) ++check;
        if (check == checks.end() && agreesBeyondChecks && !agreesBeyondChecks())
            verdict = Verdict::Failed;
        finish(check == checks.end() ? "" : *check, verdict, check - checks.begin());
        work += link.trial().work;
        if (verdict == Verdict::Passed || work >= job.screening->work) return;
        // What caught this one is likely to catch the next, but the counterexample stays first.
        if (check != checks.begin() && check != checks.end())
            std::rotate(checks.begin() + 1, check, check + 1);
    }
}

}  // namespace assay
