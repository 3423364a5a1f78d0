#pragma once

#include "checker/budget.hpp"
#include "model/checker_job.hpp"
#include "util/conversation.hpp"

namespace assay {

/// The checker's end of the line to a runner. It starts another runner whenever one is lost.
class RunnerLink {
public:
    explicit RunnerLink(const CheckerJob& job) : job_(job) {}

    /// Throws GraderError when the runner fails through no fault of the student's.
    Reply call(protocol::Isolation isolation, std::string_view function, std::string_view arguments,
               const Allowance& allowance);

private:
    void start();
    WatchLimits limitsFor(const Allowance& allowance) const;
    Ending explainLoss(Overrun overrun);

    const CheckerJob& job_;
    std::optional<Conversation> runner_;
};

}  // namespace assay
