#pragma once

#include "checker/budget.hpp"
#include "model/checker_job.hpp"
#include "util/process.hpp"

namespace assay {

/// The checker's end of the line to a runner. It starts another runner whenever one is lost.
class RunnerLink {
public:
    explicit RunnerLink(const CheckerJob& job) : job_(job) {}

    /// Throws GraderError when the runner fails through no fault of the student's.
    Reply call(protocol::Isolation isolation, std::string_view function, std::string_view arguments,
               const Allowance& allowance);

private:
    struct Received {
        std::optional<std::string> message;
        Overrun overrun = Overrun::None;
    };

    void start();
    Received exchange(std::string_view unsent, const Allowance& allowance);
    Ending explainLoss(Overrun overrun);

    const CheckerJob& job_;
    std::optional<Process> runner_;
    std::optional<ProcessWatch> watch_;
};

}  // namespace assay
