#pragma once

#include "calls/runner.hpp"
#include "model/checker_job.hpp"

/// What is particular to a run that a shell starts, and that counts no steps.
namespace assay {

/// The request that runs a command line.
Request commandRequest(const std::string& line);

/// Limits runs by time. A run that passes its limit is made again with twice the time, so that a
/// busy machine fails nobody.
class CommandClock {
public:
    explicit CommandClock(const CheckerJob& job) : job_(job) {}

    Allowance allow(const Allowance& asked) const;
    /// Throws GraderError for a run that ended only in its extra time: that is too close to call.
    void note(const Request& request, const Reply& reply);

private:
    Seconds limit() const;

    const CheckerJob& job_;
    bool timedOut_ = false;  ///< the last run did
};

/// Moves what the runner for commands says in a reply's detail to the reply's own fields.
void unpackDetail(Reply& reply);

/// In the temporary folder. Probed code lists the sites that it reaches there, in two bytes each.
constexpr const char* sitesFile = "assay-sites";
std::vector<int> sitesListedIn(std::string_view bytes);

/// Where a program's standard error shows a crash, gives the reply that ending and its line.
void recogniseCrash(Reply& reply, const Strings& ownFiles);

}  // namespace assay
