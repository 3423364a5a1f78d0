// The functions of assay/reference.hpp.

#include "checker/mirror.hpp"

#include "assay/check.hpp"
#include "checker/session.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/scope_exit.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using detail::Operation;
using detail::Pool;
using detail::Step;

constexpr std::size_t largestPool = 3;

[[noreturn]] void leaveOut(const char* why) {
    if (!Session::current().isInProperty()) {
        Session::current().noteFault(why);
        throw CaseFailed();
    }
    throw rc::detail::CaseResult(rc::detail::CaseResult::Type::Discard, why);
}

// The sequence goes on after an exception, and without a step that the reference cannot take.
void tryStep(const Step& step, Pool& pool) {
    try {
        step(pool);
    } catch (const InvalidInput&) {
    } catch (const ThrewAlike&) {
    }
}

// Newest first, as at the end of a block.
void destroyAll(Pool& pool) {
    while (!pool.empty()) pool.pop_back();
}

// Unlike an author's own operation, one that Assay made up does nothing with its result.
Step onlyComparing(const Step& step) {
    return [step](Pool& pool) {
        Session::current().withResults(ScriptWriter::Result::Compared, [&] { step(pool); });
    };
}

std::vector<Operation> chosenOperations(const like_reference::Options& options,
                                        std::vector<Operation> all,
                                        const std::vector<Operation>& own) {
    for (const Strings* names : {&options.only, &options.without}) {
        for (const std::string& name : *names) {
            if (findBy(all, &Operation::name, name) == nullptr &&
                findBy(own, &Operation::name, name) == nullptr) {
                throw std::invalid_argument(
                    format("the class has no operation '{}' that Assay can make up arguments for; "
                           "bind it, or write it with like_reference::operation",
                           name));
            }
        }
    }
    std::erase_if(all, [&](const Operation& usual) {
        return findBy(own, &Operation::name, usual.name) != nullptr;
    });
    for (Operation& usual : all) {
        usual.steps = rc::gen::map(std::move(usual.steps), onlyComparing);
        if (usual.observe) usual.observe = onlyComparing(usual.observe);
    }
    append(all, own);
    std::erase_if(all, [&](const Operation& operation) {
        const bool isWanted = options.only.empty() || has(options.only, operation.name) ||
                              operation.role == Operation::Role::Makes;
        return !isWanted || has(options.without, operation.name);
    });
    return all;
}

rc::Gen<Step> anyStepOf(const std::vector<Operation>& operations) {
    return [operations](rc::Random random, int size) {
        rc::Random dice = random.split();
        // Each case has a favourite, so that some grow long structures and some drain them.
        const std::size_t favourite = size % operations.size();
        const bool isFavourite = size % 2 == 0 && dice.next() % 3 == 0;
        const std::size_t chosen = isFavourite ? favourite : dice.next() % operations.size();
        return operations[chosen].steps(random.split(), size);
    };
}

// Random steps, and then a look at everything. Shrinking takes away the looks that are not needed.
rc::Gen<std::vector<Step>> sequencesOf(const std::vector<Operation>& operations) {
    std::vector<Operation> changes;
    std::vector<rc::Shrinkable<Step>> looks;
    for (const Operation& operation : operations) {
        if (operation.observe) {
            looks.push_back(rc::shrinkable::just(operation.observe));
        } else {
            changes.push_back(operation);
        }
    }
    return [=](rc::Random random, int size) {
        rc::Random dice = random.split();
        std::vector<rc::Shrinkable<Step>> steps;
        for (std::size_t left = 1 + dice.next() % (3 + size / 3); left > 0; --left) {
            const bool looksNow = dice.next() % 5 == 0;
            steps.push_back(anyStepOf(looksNow ? operations : changes)(random.split(), size));
        }
        append(steps, looks);
        return program_input::detail::listFrom(std::move(steps), 0);
    };
}

}  // namespace

void Session::withMirror(const Mirror& mirror, const std::function<void()>& calls) {
    const Mirror* const outer = std::exchange(check_.mirror, &mirror);
    const AtScopeExit restore([&] { check_.mirror = outer; });
    calls();
}

void Session::withResults(ScriptWriter::Result result, const std::function<void()>& calls) {
    const ScriptWriter::Result outer = std::exchange(check_.results, result);
    const AtScopeExit restore([&] { check_.results = outer; });
    calls();
}

void Session::confirmUnrelatedCases(const std::vector<std::uint64_t>& inputs,
                                    const std::function<void()>& again) {
    if (!check_.script.joinsAfterResult()) return;
    Check kept = check_;
    check_.outcome.calls = {};
    try {
        again();
    } catch (const CaseFailed&) {
        kept.script.forbidBatches();
    }
    if (inputsSoFar() != inputs) kept.script.forbidBatches();
    check_ = std::move(kept);
}

void Session::outsideScript(const std::function<void()>& calls) {
    ScriptWriter kept = std::exchange(check_.script, {});
    const AtScopeExit restore([&] { check_.script = std::move(kept); });
    calls();
}

ReferenceAnswer Session::askReference(const detail::Call& call) {
    std::optional<ReferenceAnswer> answer;
    guarded([&] {
        answer =
            oracle_.ask(caller_.historyBefore(isolation_),
                        {isolation_, call.function, call.arguments, {}, false, call.signatureHash},
                        check_.mirror->output);
    });
    // After skipped cases, a check can make calls that the reference's record lacks. That is noted
    // as a fault below, which has the check run again without skipping.
    if (!answer && job_.referenceSource == ReferenceSource::RecordOnly &&
        check_.outcome.skippedCases == 0)
        throw UnknownInput();
    if (!answer) {
        check_.outcome.needsReference = true;
        noteFault("it needs the reference");
        throw CaseFailed();
    }
    const bool isValid =
        check_.mirror->comparesExceptions ? answer->isValid() : answer->ending == Ending::Returned;
    ++(isValid ? check_.validCalls : check_.invalidCalls);
    if (!isValid) throw InvalidInput();
    return *answer;
}

void requireLikeReference(const ReferenceAnswer& expected, const Mirror& mirror) {
    Case& thisCase = Session::current().thisCase();
    const MadeCall& made = thisCase.calls.back();
    if (expected.ending == Ending::Exception) {
        // `expectThrows` must see the case fail inside it, so the finished call's state is
        // replayed.
        const Case::State state = std::exchange(thisCase.state, Case::State::Passing);
        expectThrows(expected.exception, [&] {
            thisCase.state = state;
            if (thisCase.failed()) throw CaseFailed();
        });
        throw ThrewAlike();
    }
    if (thisCase.failed()) throw CaseFailed();
    (mirror.judge ? mirror.judge : made.call.requireSame)(made.reply.value, expected.value,
                                                          mirror.tolerance);
    if (mirror.output == Oracle::Output::Wanted) expectLines(made.reply.output, expected.output);
    detail::notePassed();
}

void detail::mirror(const like_reference::Options& options, const Judge& judge,
                    const std::function<void()>& calls) {
    const Mirror mirror{options.printed ? Oracle::Output::Wanted : Oracle::Output::Ignored,
                        options.tolerance, judge, options.throwing};
    try {
        Session::current().withMirror(mirror, calls);
    } catch (const InvalidInput&) {
        leaveOut("the reference crashes on its input, or takes over a tenth of a limit");
    } catch (const UnknownInput&) {
        leaveOut("the reference's answer to its input is not on record");
    } catch (const ThrewAlike&) {
    }
}

void detail::asProperty(const std::function<void()>& body) {
    if (Session::current().isInProperty()) return body();
    forCases(0, body);
}

void detail::mirrorSequence(const like_reference::Options& options, std::vector<Operation> usual,
                            const std::vector<Operation>& own) {
    const std::vector<Operation> operations = chosenOperations(options, std::move(usual), own);
    std::vector<Operation> starts = operations;
    std::erase_if(starts, [](const Operation& one) { return one.role != Operation::Role::Makes; });
    if (starts.empty()) {
        throw std::invalid_argument(
            "the class has no default constructor; say how to make one with "
            "like_reference::operation");
    }
    asProperty([&] {
        const Step start = *anyStepOf(starts);
        const std::vector<Step> steps = *sequencesOf(operations);
        mirror(options, {}, [&] {
            Pool pool;
            const AtScopeExit atEnd([&] { destroyAll(pool); });
            start(pool);
            for (const Step& step : steps) {
                tryStep(step, pool);
                if (pool.size() > largestPool) pool.erase(pool.end() - 2);
            }
        });
    });
}

rc::Gen<detail::Choice> detail::anyChoice() {
    return rc::gen::map(program_input::between<std::size_t>(0, largestPool + 1),
                        [](std::size_t place) { return Choice{place > 1 ? place - 2 : 0}; });
}

std::shared_ptr<void>& detail::chosen(Pool& pool, Choice choice) {
    return pool.at(std::min(choice.place, pool.size() - 1));
}

void detail::failJudge(const std::string& actual, const std::string& expected) {
    fail(format("got {}, which is not a right answer; one is {}", shorten(actual, 300),
                shorten(expected, 300)));
}

}  // namespace assay
