// Runs and shrinks RapidCheck properties. This is the only user of RapidCheck's internals.

#include "assay/property.hpp"

#include "checker/session.hpp"

namespace assay {
namespace {

using rc::detail::CaseResult;
using Candidate = rc::Shrinkable<rc::detail::CaseDescription>;

constexpr int discardsPerCase = 20;
constexpr int shrinkAttemptLimit = 2000;
constexpr std::size_t shrinkByteLimit = 8 * mebibyte;

CaseResult::Type evaluate(const Candidate& candidate, Session& session) {
    session.thisCase = {};
    const CaseResult result = candidate.value().result;
    if (result.type == CaseResult::Type::Failure && !session.thisCase.failed) {
        session.noteFault("a generator failed: " + result.description);
    }
    if (session.hasFault()) throw CaseFailed();
    return result.type;
}

bool ranAway(const Case& failed) {
    const Ending ending = failed.ending();
    return ending == Ending::OverBudget || ending == Ending::OutOfTime || ending == Ending::Blocked;
}

Case shrink(const Candidate& start, Session& session) {
    Case smallest = std::move(session.thisCase);
    session.budget.beginShrinking();
    const std::size_t byteLimit = session.bytesSent() + shrinkByteLimit;
    rc::Seq<Candidate> candidates = start.shrinks();
    for (int attempt = 0; attempt < shrinkAttemptLimit && session.budget.mayShrinkFurther() &&
                          session.bytesSent() < byteLimit && smallest.ending() != Ending::Missing;
         ++attempt) {
        const rc::Maybe<Candidate> candidate = candidates.next();
        if (!candidate) break;
        if (evaluate(*candidate, session) != CaseResult::Type::Failure ||
            session.thisCase.inconclusive)
            continue;
        // A wrong answer teaches more than a smaller input on which the code is merely slow.
        if (ranAway(session.thisCase) && !ranAway(smallest)) continue;
        smallest = std::move(session.thisCase);
        candidates = candidate->shrinks();
    }
    session.budget.endShrinking();
    return smallest;
}

}  // namespace

void detail::runCase(const std::function<void()>& body) {
    Session& session = Session::current();
    session.thisCase = {};
    try {
        body();
    } catch (const CaseFailed&) {
    } catch (const CaseResult& result) {
        if (result.type != CaseResult::Type::Failure) throw;
        session.noteAssertion(result.description);
    } catch (const rc::GenerationFailure&) {
        throw;
    } catch (const std::exception& error) {
        session.noteFault(std::string("it threw an exception: ") + error.what());
    }
    if (session.thisCase.failed || session.hasFault()) throw CaseResult(CaseResult::Type::Failure);
}

rc::Random detail::nextRandom() { return {Session::current().nextSeed()}; }

void detail::checkProperty(const rc::detail::Property& property, int cases) {
    Session& session = Session::current();
    if (session.thisCase.failed) throw CaseFailed();
    if (cases == 0) cases = static_cast<int>(session.job().limits.cases);
    for (int passed = 0, discarded = 0; passed < cases;) {
        // Sizes climb to the full 100; after discards they climb sooner, to get out of a rut.
        const int size =
            std::min(rc::kNominalSize, (passed + 1) * rc::kNominalSize / cases + discarded / 50);
        const Candidate candidate = property(nextRandom(), size);
        const CaseResult::Type result = evaluate(candidate, session);
        if (result == CaseResult::Type::Failure) {
            session.thisCase = shrink(candidate, session);
            throw CaseFailed();
        }
        ++(result == CaseResult::Type::Success ? passed : discarded);
        if (discarded > discardsPerCase * (cases + 5)) {
            session.noteFault(
                "it discards nearly every input; make the generator fit the precondition");
            throw CaseFailed();
        }
    }
}

void forCases(int cases, const std::function<void()>& body) {
    detail::checkProperty(rc::detail::toProperty([&body] { detail::runCase(body); }), cases);
}

}  // namespace assay
