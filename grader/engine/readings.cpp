#include "engine/readings.hpp"

#include <set>
#include <tuple>

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr int mostReadings = 12;

// The others stay, to supply whatever only they define.
Answer preferring(Answer answer, const Duplicate& duplicate) {
    for (SourceFile& file : answer.files) {
        if (file.name == duplicate.used) file.use = Use::Compiled;
        if (has(duplicate.others, file.name)) file.use = Use::IfNeeded;
    }
    return answer;
}

class ReadingSearch {
public:
    ReadingSearch(Examined first, const std::function<Examined(const Answer&)>& examine)
        : examine_(examine) {
        keepIfBetter(std::move(first));
    }

    Examined run(const std::vector<Answer>& rivals) && {
        for (const Answer& rival : rivals) {
            if (mayGain()) keepIfBetter(examine_(rival));
        }
        while (const auto choice = mayGain() ? nextChoice() : std::nullopt) {
            if (keepIfBetter(examine_(preferring(best_->answer, *choice))))
                chosen_.push_back(*choice);
        }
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

    bool keepIfBetter(Examined reading) {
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
        best_.emplace(std::move(reading));
        return true;
    }

    std::optional<Duplicate> nextChoice() {
        for (const Duplicate& duplicate : best_->evidence.duplicates) {
            Strings files = duplicate.others;
            if (!duplicate.used.empty()) files.push_back(duplicate.used);
            tried_.emplace(duplicate.name, duplicate.used);
            for (const std::string& file : duplicate.others) {
                if (!tried_.emplace(duplicate.name, file).second) continue;
                std::erase(files, file);
                return Duplicate{duplicate.name, file, files};
            }
        }
        return std::nullopt;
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
    std::set<std::pair<std::string, std::string>> tried_;  ///< a name, and the file that gave it
    std::vector<Duplicate> chosen_;
};

}  // namespace

Examined bestReadingOf(const Answer& answer,
                       const std::function<Examined(const Answer&)>& examine) {
    Examined first = examine(answer);
    if (answer.rivals.empty() && first.evidence.duplicates.empty()) return first;
    return ReadingSearch(std::move(first), examine).run(answer.rivals);
}

}  // namespace assay
