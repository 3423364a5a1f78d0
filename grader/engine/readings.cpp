#include "engine/readings.hpp"

#include <deque>
#include <set>
#include <tuple>

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr int mostReadings = 12;

// Compiles the chosen file of a duplicate. Its rivals stay, to supply whatever only they define.
Answer preferring(Answer answer, const Duplicate& duplicate) {
    for (SourceFile& file : answer.files) {
        if (file.name == duplicate.used) file.use = Use::Compiled;
        if (has(duplicate.others, file.name)) file.use = Use::IfNeeded;
    }
    return answer;
}

struct Reading {
    Answer answer;
    std::vector<Duplicate> choices;  ///< that led to it
};

class ReadingSearch {
public:
    ReadingSearch(const Examined& first, const std::function<Examined(const Answer&)>& examine)
        : examine_(examine) {
        consider(first, {});
    }

    Examined run(const std::vector<Answer>& rivals) && {
        for (const Answer& rival : rivals) {
            if (mayGain()) consider(examine_(rival), {});
        }
        const bool triedRivals = tries_ > 1;
        while (mayGain() && !waiting_.empty()) {
            const Reading next = waiting_.front();
            waiting_.pop_front();
            consider(examine_(next.answer), next.choices);
        }
        if (Answer& answer = best_->answer;
            triedRivals && findBy(answer.flags, &Doubt::kind, DoubtKind::RivalFiles) == nullptr)
            answer.flags.push_back(
                {DoubtKind::RivalFiles, {answer.files[0].path, rivals[0].files[0].path}});
        for (const Duplicate& duplicate : best_->evidence.duplicates) {
            if (!isHarmless(duplicate)) report(duplicate);
        }
        for (const Duplicate& choice : chosen_) {
            if (findBy(best_->evidence.duplicates, &Duplicate::name, choice.name) == nullptr)
                report(choice);
        }
        return std::move(*best_);
    }

private:
    bool mayGain() const {
        return !isFull_ && best_->evidence.error.empty() && tries_ < mostReadings;
    }

    bool keepIfBetter(const Examined& reading) {
        const ProblemResult result = scoreProblem(reading);
        Rational points;
        for (const CriterionResult& criterion : result.criteria) points += criterion.score;
        const auto unsettled =
            std::ranges::count(reading.evidence.duplicates, std::string(), &Duplicate::used);
        // A reading that could not be graded might have been the best, so its error stands.
        const Rank rank{result.hasError(), points, reading.evidence.obstacle.empty(), -unsettled};
        if (++tries_ > 1 && rank <= rank_) return false;
        rank_ = rank;
        isFull_ = std::ranges::all_of(result.criteria, [](const CriterionResult& criterion) {
            return criterion.score == criterion.maxScore || criterion.status == Status::Manual;
        });
        best_.emplace(reading);
        return true;
    }

    // Two wrong choices may hide each other, so a reading that is no better is built on too.
    void consider(const Examined& reading, const std::vector<Duplicate>& choices) {
        const bool isBest = keepIfBetter(reading);
        if (isBest) chosen_ = choices;
        std::map<std::string, std::string> used = {{"", reading.answer.files[0].path}};
        for (const auto* duplicates : {&choices, &reading.evidence.duplicates}) {
            for (const Duplicate& duplicate : *duplicates) used[duplicate.name] = duplicate.used;
        }
        known_.insert(used);
        std::vector<Reading> others;
        for (const Duplicate& duplicate : reading.evidence.duplicates) {
            for (const std::string& file : duplicate.others) {
                std::map<std::string, std::string> changed = used;
                changed[duplicate.name] = file;
                if (!known_.insert(changed).second) continue;
                Duplicate choice{duplicate.name, file, duplicate.others};
                std::erase(choice.others, file);
                if (!duplicate.used.empty()) choice.others.push_back(duplicate.used);
                others.push_back({preferring(reading.answer, choice), choices});
                others.back().choices.push_back(choice);
            }
        }
        waiting_.insert(isBest ? waiting_.begin() : waiting_.end(), others.begin(), others.end());
    }

    // The very file that was asked for is right, and the others were not linked.
    bool isHarmless(const Duplicate& duplicate) const {
        const Answer& answer = best_->answer;
        return isFull_ && chosen_.empty() &&
               has(best_->problem.deliverableIn(answer.language)->files, duplicate.used) &&
               std::ranges::none_of(answer.files, [&](const SourceFile& file) {
                   return file.use == Use::Compiled && has(duplicate.others, file.name);
               });
    }

    void report(const Duplicate& duplicate) {
        if (duplicate.used.empty()) return;
        Answer& answer = best_->answer;
        const auto pathOf = [&](const std::string& name) {
            const SourceFile* file = findBy(answer.files, &SourceFile::name, name);
            return file != nullptr ? file->path : name;
        };
        Strings others;
        for (const std::string& name : duplicate.others) others.push_back(pathOf(name));
        const std::string used = pathOf(duplicate.used), rest = join(others, " and ");
        answer.notes.push_back(
            format("Used the {} of {}, and not that of {}.", duplicate.name, used, rest));
        answer.flags.push_back({DoubtKind::DefinedTwice, {duplicate.name, used, rest}});
    }

    using Rank = std::tuple<bool, Rational, bool, std::ptrdiff_t>;

    const std::function<Examined(const Answer&)>& examine_;
    std::optional<Examined> best_;
    Rank rank_;
    bool isFull_ = false;
    int tries_ = 0;
    std::set<std::map<std::string, std::string>> known_;  ///< for each, the file of every name
    std::deque<Reading> waiting_;
    std::vector<Duplicate> chosen_;
};

}  // namespace

Examined bestReadingOf(const Answer& answer,
                       const std::function<Examined(const Answer&)>& examine) {
    Examined first = examine(answer);
    if (answer.rivals.empty() && first.evidence.duplicates.empty()) return first;
    return ReadingSearch(first, examine).run(answer.rivals);
}

}  // namespace assay
