#pragma once

#include "calls/caller.hpp"
#include "calls/reference_answer.hpp"
#include "model/limits.hpp"

namespace assay {

/// Answers as the reference does: from a record, or else by running it in a runner of its own.
class Oracle {
public:
    enum class Output { Ignored, Wanted };

    /// `live` may be null.
    Oracle(Runner* live, const Limits& limits) : live_(live), limits_(limits) {}

    /// `recorded` may be null, and must outlive the check.
    void beginCheck(const RecordedAnswers* recorded);
    /// For the request, made after the history. Empty if it is not on record and cannot be run.
    std::optional<ReferenceAnswer> ask(const History& before, const Request& request,
                                       Output output);
    /// The answers that were not on record, since the check began.
    const RecordedAnswers& fresh() const { return fresh_; }

private:
    struct HashedStep {
        bool isCall = false;
        std::string name, bytes;
        std::uint64_t hash = 0;  ///< of this step and all before it
    };
    /// How far the live reference has come.
    struct Applied {
        std::size_t steps = 0;
        std::uint64_t hash = 0;
    };

    void extendPath(std::size_t at, const History::value_type& step);
    Reply run(Request request);

    Runner* live_;
    const Limits& limits_;
    std::optional<Caller> caller_;
    const RecordedAnswers* recorded_ = nullptr;
    RecordedAnswers fresh_;
    std::vector<HashedStep> path_;  ///< that of the last question, or of a longer one before it
    Applied applied_;
};

}  // namespace assay
