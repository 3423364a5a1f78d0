#include "checker/oracle.hpp"

#include <utility>

#include "util/files.hpp"
#include "util/hash.hpp"

namespace assay {
namespace {

// An input on which the reference takes more than this share of a limit would leave a slower or
// hungrier right answer no room.
constexpr int shareOfLimits = 10;

}  // namespace

void Oracle::beginCheck(const RecordedAnswers* recorded) {
    recorded_ = recorded;
    fresh_.clear();
    applied_ = {};
    if (live_ != nullptr) live_->tidy();
}

Reply Oracle::run(Request request) {
    request.allowance = {static_cast<std::uint64_t>(limits_.stepFloor / shareOfLimits),
                         static_cast<double>(limits_.cpuSeconds),
                         static_cast<double>(limits_.waitSeconds)};
    request.measured = false;
    return caller_->call(request);
}

// A call's history is usually the previous call's plus one step, so the hashes of the steps that
// they share are kept.
void Oracle::extendPath(std::size_t at, const History::value_type& step) {
    const auto* request = std::get_if<Request>(&step);
    const bool isCall = request != nullptr;
    const std::string& name = isCall ? request->function : std::get<InputFile>(step).path;
    const std::string& bytes = isCall ? request->arguments : std::get<InputFile>(step).content;
    if (at < path_.size() && path_[at].isCall == isCall && path_[at].name == name &&
        path_[at].bytes == bytes)
        return;
    path_.resize(at);
    path_.push_back({isCall, name, bytes,
                     Hasher()
                         .add(at == 0 ? "" : std::to_string(path_[at - 1].hash))
                         .add(isCall ? "call" : "file")
                         .add(name)
                         .add(bytes)
                         .number()});
}

std::optional<ReferenceAnswer> Oracle::ask(const History& before, const Request& request,
                                           Output output) {
    for (std::size_t at = 0; at < before.size(); ++at) extendPath(at, before[at]);
    extendPath(before.size(), request);
    const std::uint64_t key = 2 * path_[before.size()].hash + (output == Output::Wanted ? 1 : 0);
    for (const RecordedAnswers* known : {recorded_, &std::as_const(fresh_)}) {
        if (known != nullptr && known->contains(key)) return answerIn(known->at(key));
    }
    if (live_ == nullptr) return std::nullopt;

    if (!caller_) caller_.emplace(*live_);
    const bool isOnTheWay = applied_.steps > 0 && applied_.steps <= before.size() &&
                            path_[applied_.steps - 1].hash == applied_.hash;
    if (!isOnTheWay) caller_->restoreFiles();
    for (std::size_t at = isOnTheWay ? applied_.steps : 0; at < before.size(); ++at) {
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
    applied_ = answer.isValid() ? Applied{before.size() + 1, path_[before.size()].hash} : Applied();
    fresh_[key] = recordOf(answer);
    return answer;
}

}  // namespace assay
