#pragma once

#include "assay/check.hpp"
#include "checker/decide_check.hpp"

namespace assay {

/// Stands in for a sandboxed answer to `int f(int)`.
class FakeRunner : public Runner {
public:
    /// What the answer does with an input if nothing stops it.
    struct Behaviour {
        int result = 0;
        std::uint64_t steps = 10;
        Ending ending = Ending::Returned;
        std::string detail;
        std::int64_t keptHeap = 0;
        std::uint64_t bytesCleared = 0;
        std::uint64_t loadSteps = 0;
    };
    static constexpr std::uint64_t endless = std::uint64_t{1} << 47;
    static constexpr std::uint64_t batchSteps = 10'000;

    std::function<Behaviour(int)> answer;
    std::vector<Request> requests;
    std::vector<std::size_t> batchSizes;
    std::map<std::string, std::string> files;
    bool writable = true;
    int restarts = 0;
    int tidyings = 0;

    Reply call(const Request& request) override {
        requests.push_back(request);
        wire::Reader reader(request.arguments);
        const Behaviour behaviour = answer(static_cast<int>(reader.integer()));
        Reply reply;
        const bool ranOut = behaviour.steps > request.allowance.steps;
        reply.ending = ranOut ? Ending::OverBudget : behaviour.ending;
        reply.cost.blocks = ranOut ? request.allowance.steps : behaviour.steps;
        reply.detail = behaviour.detail;
        reply.keptHeap = behaviour.keptHeap;
        reply.cost.bytes = reply.bytesCleared = behaviour.bytesCleared;
        reply.loadSteps = behaviour.loadSteps;
        if (request.tracesLeaks) reply.frames = {static_cast<std::uint64_t>(behaviour.result)};
        wire::Writer writer;
        writer.integer(behaviour.result);
        reply.value = writer.bytes;
        return reply;
    }
    BatchReplies callAll(std::span<const Request> all) override {
        batchSizes.push_back(all.size());
        BatchReplies batch{{}, false};
        for (Request request : all) {
            request.allowance.steps = batchSteps;
            const Reply reply = call(request);
            batch.wentFurther = reply.ending != Ending::Returned;
            if (batch.wentFurther) break;
            batch.replies.push_back(reply);
        }
        return batch;
    }
    bool hasChangedFiles() override { return !files.empty(); }
    void restoreFiles() override { files.clear(); }
    void putFile(const InputFile& file) override { files[file.path] = file.content; }
    std::optional<std::string> contentOf(const std::string& path) override {
        return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    }
    bool allowsWriting() const override { return writable; }
    void tidy() override {
        ++tidyings;
        files.clear();
    }
    void restart() override { ++restarts; }
};

/// A fixture that runs checks against the fake, as a checker does.
class WithFakeRunner : public testing::Test {
protected:
    static constexpr Proxy<int (*)(int)> f{"f", "f({})"};

    CheckOutcome runCheck(const std::function<void()>& body, const CheckOptions& options = {}) {
        return run(body, &reference_, options);
    }
    CheckOutcome decide(const std::function<void()>& body) {
        return decideCheck(job,
                           [&](const CheckOptions& options) { return runCheck(body, options); });
    }
    /// Takes the present answer for the reference.
    void calibrate(const std::function<void()>& body) { reference_ = run(body, nullptr, {}); }

    FakeRunner runner;
    CheckerJob job;

private:
    CheckOutcome run(const std::function<void()>& body, const CheckOutcome* reference,
                     const CheckOptions& options) {
        session_.beginCheck("Fake.Check", reference, options);
        try {
            body();
        } catch (const CaseFailed&) {
        }
        return session_.endCheck();
    }

    CheckOutcome reference_;
    Session session_{job, runner};
};

}  // namespace assay
