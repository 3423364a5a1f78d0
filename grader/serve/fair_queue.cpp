#include "serve/fair_queue.hpp"

#include "util/lists.hpp"

namespace assay {

void FairQueue::add(CheckJob job, Urgency urgency) {
    if (holds(job.id) &&
        (urgency == Urgency::Background ||
         background_.remove_if([&](const CheckJob& other) { return other.id == job.id; }) == 0))
        return;
    parties_[job.id] = job.party;
    if (urgency == Urgency::Background) return background_.push_back(std::move(job));
    std::vector<CheckJob>& own = waiting_[job.party];
    if (own.empty()) turns_.push_back(job.party);
    own.push_back(std::move(job));
    if (own.size() <= mostWaitingOfParty) return;
    parties_.erase(own.front().id);
    own.erase(own.begin());
}

std::optional<CheckJob> FairQueue::take() {
    const auto isFree = [&](const std::string& party) { return !running_.contains(party); };
    CheckJob job;
    if (const auto turn = std::ranges::find_if(turns_, isFree); turn != turns_.end()) {
        std::vector<CheckJob>& own = waiting_.at(*turn);
        job = std::move(own.front());
        own.erase(own.begin());
        if (own.empty()) {
            waiting_.erase(job.party);
            turns_.erase(turn);
        }
    } else {
        const auto spare = std::ranges::find_if(background_, isFree, &CheckJob::party);
        if (spare == background_.end()) return std::nullopt;
        job = std::move(*spare);
        background_.erase(spare);
    }
    running_[job.party] = job.id;
    return job;
}

void FairQueue::finish(const CheckJob& job) {
    running_.erase(job.party);
    parties_.erase(job.id);
    if (turns_.remove(job.party) > 0) turns_.push_back(job.party);
}

std::optional<std::size_t> FairQueue::placeOf(const std::string& id) const {
    const auto party = parties_.find(id);
    if (party == parties_.end()) return std::nullopt;
    const auto running = running_.find(party->second);
    if (running != running_.end() && running->second == id) return 0;
    const auto own = waiting_.find(party->second);
    const CheckJob* job = own != waiting_.end() ? findBy(own->second, &CheckJob::id, id) : nullptr;
    if (job == nullptr) return size() - running_.size();
    std::size_t round = 0, place = 1;
    while (&own->second[round] != job) ++round;
    // A party whose job is running goes to the back when that ends.
    bool isAhead = true;
    for (const std::string& other : turns_) {
        if (other == party->second && running == running_.end()) isAhead = false;
        const bool goesFirst = isAhead && !running_.contains(other);
        place += std::min(waiting_.at(other).size(), round + (goesFirst ? 1 : 0));
    }
    return place;
}

}  // namespace assay
