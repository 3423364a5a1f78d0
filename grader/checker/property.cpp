// Runs and shrinks RapidCheck properties. This is the only user of RapidCheck's internals.

#include "assay/property.hpp"

#include "checker/session.hpp"
#include "util/files.hpp"

namespace assay {
namespace {

using rc::detail::CaseResult;
using Candidate = rc::Shrinkable<rc::detail::CaseDescription>;

constexpr int discardsPerCase = 20;
constexpr int shrinkAttemptLimit = 2000;
constexpr std::size_t shrinkByteLimit = 8 * mebibyte;
constexpr int confirmationLimit = 3;
constexpr int casesRepeated = 8;

CaseResult::Type evaluate(const Candidate& candidate, Session& session,
                          const InputFiles& outerFiles) {
    session.beginCase(outerFiles);
    const CaseResult result = candidate.value().result;
    if (result.type == CaseResult::Type::Failure && !session.thisCase().failed()) {
        session.noteFault("a generator failed: " + result.description);
    }
    if (session.hasFault()) throw CaseFailed();
    return result.type;
}

bool ranAway(Ending ending) {
    return ending == Ending::OverBudget || ending == Ending::OutOfTime || ending == Ending::Blocked;
}

/// Shrinks the case that has just failed. Candidates are probed with a small allowance, and one
/// that runs out of it is reported only after it has failed on a full one too.
class Shrinker {
public:
    Shrinker(Session& session, const InputFiles& outerFiles)
        : session_(session), outerFiles_(outerFiles), proven_(std::move(session.thisCase())) {}

    Case shrink(const Candidate& start) {
        const Budget::Purpose outer = session_.budget().setPurpose(Budget::Purpose::Probe);
        descend(start);
        session_.budget().setPurpose(Budget::Purpose::Confirmation);
        confirm();
        session_.budget().setPurpose(outer);
        return std::move(proven_);
    }

private:
    // A wrong answer teaches more than a smaller input on which the code is merely slow.
    bool failsNoWorseThan(Ending ending, const Candidate& candidate) {
        return evaluate(candidate, session_, outerFiles_) == CaseResult::Type::Failure &&
               (ranAway(ending) || !ranAway(session_.thisCase().ending()));
    }

    void descend(const Candidate& start) {
        const std::size_t byteLimit = session_.bytesSent() + shrinkByteLimit;
        rc::Seq<Candidate> candidates = start.shrinks();
        Ending ending = proven_.ending();
        for (int attempt = 0; attempt < shrinkAttemptLimit && session_.budget().mayProbeFurther() &&
                              session_.bytesSent() < byteLimit && !breaksInterface(ending);
             ++attempt) {
            const rc::Maybe<Candidate> candidate = candidates.next();
            if (!candidate) break;
            if (!failsNoWorseThan(ending, *candidate)) continue;
            ending = session_.thisCase().ending();
            if (session_.thisCase().provisional) {
                unproven_.push_back(*candidate);
            } else {
                proven_ = std::move(session_.thisCase());
                unproven_.clear();
            }
            candidates = candidate->shrinks();
        }
    }

    // The smallest first, as an endless loop is endless on any allowance; then by bisection.
    void confirm() {
        std::size_t low = 0, high = unproven_.size();
        for (int attempt = 0; attempt < confirmationLimit && low < high; ++attempt) {
            const std::size_t tried = attempt == 0 ? high - 1 : (low + high) / 2;
            if (failsNoWorseThan(proven_.ending(), unproven_[tried]) &&
                !session_.thisCase().provisional) {
                proven_ = std::move(session_.thisCase());
                low = tried + 1;
            } else {
                high = tried;
            }
        }
    }

    Session& session_;
    const InputFiles& outerFiles_;
    Case proven_;
    std::vector<Candidate> unproven_;  ///< each smaller than the one before
};

// Small cases whose answers the calibration records. Where the reference cannot run, as in a kit, a
// failure can shrink only to a recorded case.
std::vector<Candidate> smallCases(const rc::detail::Property& property, std::uint64_t seed,
                                  int ownCases) {
    constexpr int largestSize = 20;
    const int count = std::min(4 * ownCases, 400);
    std::vector<Candidate> cases;
    cases.reserve(count);
    for (int index = 0; index < count; ++index)
        cases.push_back(property(rc::Random(~seed + index), index * largestSize / count));
    return cases;
}

void recordSmallCases(const std::vector<Candidate>& cases, Session& session,
                      const InputFiles& outerFiles) {
    constexpr int shrinksOfEach = 3;
    for (const Candidate& candidate : cases) {
        evaluate(candidate, session, outerFiles);
        rc::Seq<Candidate> smaller = rc::seq::take(shrinksOfEach, candidate.shrinks());
        while (const auto next = smaller.next()) evaluate(*next, session, outerFiles);
    }
    session.thisCase() = {};
}

// The smallest failing one of `found` and `cases`. Its failure becomes the session's.
Candidate smallestFailing(Candidate found, const std::vector<Candidate>& cases, Session& session,
                          const InputFiles& outerFiles) {
    const auto sizeOf = [](const Case& one) {
        std::size_t size = 0;
        for (const MadeCall& made : one.calls) size += 4 + made.call.arguments.size();
        return size;
    };
    Case best = std::move(session.thisCase());
    const Budget::Purpose outer = session.budget().setPurpose(Budget::Purpose::Probe);
    for (const Candidate& candidate : cases) {
        if (!session.budget().mayProbeFurther()) break;
        if (evaluate(candidate, session, outerFiles) != CaseResult::Type::Failure ||
            session.thisCase().provisional || sizeOf(session.thisCase()) >= sizeOf(best))
            continue;
        best = std::move(session.thisCase());
        found = candidate;
    }
    session.budget().setPurpose(outer);
    session.thisCase() = std::move(best);
    return found;
}

// Ends the check, as a failure only if this case gives a wrong answer or a crash.
[[noreturn]] void tryAlone(RandomCase only, const rc::detail::Property& property, Session& session,
                           const InputFiles& outerFiles) {
    session.setSeed(only.seed);
    const CaseResult::Type result =
        evaluate(property(detail::nextRandom(), only.size), session, outerFiles);
    // Running out proves nothing, as an edit's allowance grows with the calls that it has finished.
    if (result != CaseResult::Type::Failure || ranAway(session.thisCase().ending()))
        session.noteFault("one case does not decide it");
    throw CaseFailed();
}

}  // namespace

void detail::runCase(const std::function<void()>& body) {
    Session& session = Session::current();
    session.thisCase() = {};
    try {
        std::exception_ptr left;
        try {
            session.runInProperty(body);
        } catch (...) {
            left = std::current_exception();
        }
        // However the case ended, its objects end with it.
        session.destroyObjects();
        if (left) std::rethrow_exception(left);
    } catch (const CaseFailed&) {
    } catch (const CaseResult& result) {
        // A failure stands, even if the case goes on to discard itself or to succeed.
        if (result.type != CaseResult::Type::Failure && !session.thisCase().failed()) throw;
        session.noteAssertion(result.description);
    } catch (const rc::GenerationFailure&) {
        if (!session.thisCase().failed()) throw;
    } catch (const std::exception& error) {
        session.noteFault(std::string("it threw an exception: ") + error.what());
    }
    if (session.thisCase().failed() || session.hasFault())
        throw CaseResult(CaseResult::Type::Failure);
}

rc::Random detail::nextRandom() { return {Session::current().nextSeed()}; }

void detail::checkProperty(const rc::detail::Property& property, int cases, Cases relation) {
    Session& session = Session::current();
    if (session.thisCase().failed()) throw CaseFailed();
    if (cases == 0) cases = static_cast<int>(session.job().limits.cases);
    const InputFiles outerFiles = session.inputFiles();
    const std::uint64_t seed = session.seed();
    if (const auto only = session.options().onlyCase; only && only->firstSeed == seed)
        tryAlone(*only, property, session, outerFiles);
    const bool casesAreApart = !session.isInProgram();
    const bool seemUnrelated = relation == Cases::Apart && casesAreApart;
    // A static variable can still carry a result into the next case. Some cases are repeated after
    // other predecessors, which then changes their inputs.
    std::vector<Candidate> toRepeat;
    std::vector<std::uint64_t> theirInputs;
    Budget::Since since{session.budget().surplus()};
    for (int passed = 0, discarded = 0; passed < cases;) {
        if (session.maySkipCases() && !session.budget().affordsCase(since, passed, cases)) {
            if (!since.skippedCase) since = {session.budget().surplus(), passed};
            session.skipCase();
            ++passed;
            continue;
        }
        // Sizes climb to the full 100; after discards they climb sooner, to get out of a rut.
        const int size =
            std::min(rc::kNominalSize, (passed + 1) * rc::kNominalSize / cases + discarded / 50);
        const RandomCase drawn{seed, session.seed(), size};
        Candidate candidate = property(nextRandom(), size);
        if (seemUnrelated) session.noteUnrelatedCase();
        const auto inputsBefore = std::ssize(session.inputsSoFar());
        const CaseResult::Type result = evaluate(candidate, session, outerFiles);
        if (result == CaseResult::Type::Failure) {
            if (session.job().screening) throw CaseFailed();
            // The first case is tried first anyway.
            if (casesAreApart && drawn.seed != seed && !ranAway(session.thisCase().ending()))
                session.noteFailedCase(drawn);
            if (session.hasMirrored() &&
                session.job().referenceSource == ReferenceSource::RecordOnly)
                candidate = smallestFailing(candidate, smallCases(property, seed, cases), session,
                                            outerFiles);
            session.thisCase() = Shrinker(session, outerFiles).shrink(candidate);
            throw CaseFailed();
        }
        ++(result == CaseResult::Type::Success ? passed : discarded);
        if (seemUnrelated && result == CaseResult::Type::Success &&
            (cases - passed) % std::max(2, cases / casesRepeated) == 0) {
            toRepeat.push_back(candidate);
            theirInputs.insert(theirInputs.end(), session.inputsSoFar().begin() + inputsBefore,
                               session.inputsSoFar().end());
        }
        if (discarded > discardsPerCase * (cases + 5)) {
            session.noteFault(
                "it discards nearly every input; make the generator fit the precondition");
            throw CaseFailed();
        }
    }
    session.confirmUnrelatedCases(theirInputs, [&] {
        for (const Candidate& candidate : toRepeat) evaluate(candidate, session, outerFiles);
    });
    if (!session.hasMirrored() || !session.job().recordsSmallCases) return;
    session.outsideScript(
        [&] { recordSmallCases(smallCases(property, seed, cases), session, outerFiles); });
}

void forCases(int cases, const std::function<void()>& body) {
    detail::checkProperty(rc::detail::toProperty([&body] { detail::runCase(body); }), cases,
                          detail::Cases::MayShareResults);
}

}  // namespace assay
