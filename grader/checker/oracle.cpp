#include "checker/oracle.hpp"

#include <algorithm>
#include <utility>

#include "assay/codec.hpp"
#include "util/files.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"

namespace assay {
namespace {

// An input on which the reference takes more than this share of a limit would leave a slower or
// hungrier right answer no room.
constexpr int shareOfLimits = 10;

std::string hashOfStep(const History::value_type& step) {
    if (const auto* request = std::get_if<Request>(&step))
        return Hasher().add(request->function).add(request->arguments).hex();
    const auto& file = std::get<InputFile>(step);
    return Hasher().add("").add(file.path).add(file.content).hex();
}

std::string recordOf(const ReferenceAnswer& answer) {
    wire::Writer writer;
    wire::encode(writer, answer);
    return toHex(writer.bytes);
}

ReferenceAnswer answerIn(const std::string& record) {
    const std::string bytes = fromHex(record);
    wire::Reader reader(bytes);
    ReferenceAnswer answer;
    wire::decode(reader, answer);
    return answer;
}

}  // namespace

void Oracle::beginCheck(const RecordedAnswers* recorded) {
    recorded_ = recorded;
    fresh_.clear();
    applied_.clear();
    if (live_ != nullptr) live_->tidy();
}

Reply Oracle::run(Request request) {
    request.allowance = {static_cast<std::uint64_t>(limits_.stepFloor / shareOfLimits),
                         static_cast<double>(limits_.cpuSeconds),
                         static_cast<double>(limits_.waitSeconds)};
    request.measured = false;
    return caller_->call(request);
}

std::optional<ReferenceAnswer> Oracle::ask(const History& before, const Request& request,
                                           Output output) {
    Strings steps;
    for (const auto& step : before) steps.push_back(hashOfStep(step));
    const std::string last = hashOfStep(request);
    const std::string key = Hasher()
                                .add(steps)
                                .add(last)
                                .add(output == Output::Wanted ? "out" : "")
                                .hex()
                                .substr(0, 16);
    for (const RecordedAnswers* known : {recorded_, &std::as_const(fresh_)}) {
        if (known != nullptr && known->contains(key)) return answerIn(known->at(key));
    }
    if (live_ == nullptr) return std::nullopt;

    if (!caller_) caller_.emplace(*live_);
    const bool isOnTheWay = !applied_.empty() && applied_.size() <= steps.size() &&
                            std::equal(applied_.begin(), applied_.end(), steps.begin());
    if (!isOnTheWay) caller_->restoreFiles();
    for (std::size_t at = isOnTheWay ? applied_.size() : 0; at < before.size(); ++at) {
        if (const auto* earlier = std::get_if<Request>(&before[at])) {
            run(*earlier);
        } else {
            caller_->putFile(std::get<InputFile>(before[at]), protocol::Isolation::Continue);
        }
    }
    const Reply reply = run(request);
    ReferenceAnswer answer{reply.ending};
    if (reply.cost.peakHeap > limits_.memoryMb * mebibyte / shareOfLimits ||
        reply.deepestRecursion() > static_cast<std::uint64_t>(limits_.depth / shareOfLimits))
        answer.ending = Ending::OverBudget;
    if (answer.ending == Ending::Returned) answer.value = reply.value;
    if (answer.ending == Ending::Exception) answer.exception = nthLine(reply.detail, 0);
    if (answer.isValid() && output == Output::Wanted) answer.output = reply.output;
    steps.push_back(last);
    applied_ = answer.isValid() ? std::move(steps) : Strings();
    fresh_[key] = recordOf(answer);
    return answer;
}

}  // namespace assay
