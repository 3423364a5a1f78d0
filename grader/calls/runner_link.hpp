#pragma once

#include "calls/command_run.hpp"
#include "calls/runner.hpp"
#include "calls/scratch_folder.hpp"
#include "model/checker_job.hpp"
#include "util/conversation.hpp"

namespace assay {

/// The checker's end of the line to a sandboxed runner. It starts another whenever one is lost, and
/// throws GraderError if it cannot.
class RunnerLink : public Runner {
public:
    explicit RunnerLink(const CheckerJob& job)
        : job_(job),
          folder_(job.scratch, job.data,
                  job.runsCommands ? ScratchFolder::Holds::Project : ScratchFolder::Holds::Data),
          clock_(job) {
        if (job.screening) select(job.screening->variants.at(0));
    }

    Reply call(const Request& request) override;
    BatchReplies callAll(std::span<const Request> requests) override;
    bool hasChangedFiles() override { return folder_.hasChanged(); }
    void restoreFiles() override { folder_.restore(); }
    void putFile(const InputFile& file) override { folder_.write(file); }
    std::optional<std::string> contentOf(const std::string& path) override {
        return folder_.read(path);
    }
    bool allowsWriting() const override;
    void tidy() override;
    void restart() override { runner_.reset(); }
    bool isScreening() const override { return job_.screening.has_value(); }

    /// Later calls go to this variant, and are tallied afresh.
    void select(int variant) { trial_ = {variant}; }
    const VariantTrial& trial() const { return trial_; }
    void noteLikeness(int likeness) { trial_.likeness = likeness; }

private:
    void start();
    WatchLimits limitsFor(const Allowance& allowance) const;
    Ending explainLoss(const Conversation::Answer& answer);
    std::string encode(const Request& request);
    void askAboutTimeout(Reply& reply);
    void lookForAbsentFile(Reply& reply) const;
    Reply send(const Request& request);
    Reply sendTimed(const Request& request);
    void tally(const Request& request, const Reply& reply);

    const CheckerJob& job_;
    ScratchFolder folder_;
    CommandClock clock_;
    std::optional<Conversation> runner_;
    VariantTrial trial_;
    bool wantsNewWorker_ = false;
    bool wornOut_ = false;  ///< the runner may finish its program, but start no other
};

}  // namespace assay
