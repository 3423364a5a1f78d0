#pragma once

#include "checker/runner.hpp"
#include "model/checker_job.hpp"
#include "util/conversation.hpp"

namespace assay {

/// The checker's end of the line to a sandboxed runner. It starts another whenever one is lost, and
/// throws GraderError if it cannot.
class RunnerLink : public Runner {
public:
    explicit RunnerLink(const CheckerJob& job) : job_(job) {}

    Reply call(const Request& request) override;
    bool hasFiles() const override { return !fs::is_empty(job_.scratch); }
    void tidy() override;
    void restart() override { runner_.reset(); }

private:
    void start();
    WatchLimits limitsFor(const Allowance& allowance) const;
    Ending explainLoss(const Conversation::Answer& answer);

    const CheckerJob& job_;
    std::optional<Conversation> runner_;
    bool wantsNewWorker_ = false;
};

}  // namespace assay
