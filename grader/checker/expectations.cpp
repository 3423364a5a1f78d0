// The functions of assay/check.hpp and assay/assertions.hpp.

#include <cxxabi.h>

#include "assay/check.hpp"
#include "checker/session.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

const Reply& lastReply() {
    const Case& thisCase = Session::current().thisCase();
    if (thisCase.calls.empty()) throw std::logic_error("there has been no call yet");
    return thisCase.calls.back().reply;
}

// Whether a student's call threw, which is then no failure. Any other failure passes through.
bool studentThrows(const std::function<void()>& calls) {
    Case& thisCase = Session::current().thisCase();
    if (thisCase.failed()) throw CaseFailed();
    try {
        calls();
        return false;
    } catch (const CaseFailed&) {
        if (thisCase.ending() != Ending::Exception) throw;
        thisCase.state = Case::State::Passing;
        return true;
    }
}

}  // namespace

void detail::callStudent(Call call, const std::function<void(wire::Reader&)>& receive) {
    Session::current().call(std::move(call), receive);
}

void detail::notePassed() {
    if (Session::exists() && !Session::current().thisCase().failed())
        ++Session::current().thisCase().assertionsSinceCall;
}

void detail::failWithValues(const std::function<std::string()>& actual,
                            const std::function<std::string()>& expected, double tolerance,
                            Actual kind) {
    Session::current().noteFailure(
        "wrong answer", Comparison{actual, expected, tolerance, kind == Actual::Temporary});
    throw CaseFailed();
}

bool detail::returns(const std::function<void()>& calls) {
    return Session::current().attempt(calls);
}

std::string detail::nameOfType(const std::type_info& type) {
    const std::unique_ptr<char, decltype(&std::free)> name(
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
    return name ? name.get() : type.name();
}

testing::AssertionResult detail::throwsNamed(const std::string& type,
                                             const std::function<void()>& calls) {
    if (!studentThrows(calls))
        return testing::AssertionFailure()
               << "expected it to throw " << type << ", but it returned";
    const std::string thrown = nthLine(lastReply().detail, 0);
    const Strings bases = split(nthLine(lastReply().detail, 1), " ");
    if (thrown == type || has(bases, replaceAll(type, " ", ""))) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "expected it to throw " << type << ", but it threw " << thrown;
}

testing::AssertionResult detail::throwsAnything(const std::function<void()>& calls) {
    try {
        if (!studentThrows(calls))
            return testing::AssertionFailure() << "expected it to throw, but it returned";
    } catch (const CaseFailed&) {
        throw;
    } catch (...) {
        // The check's own code threw.
    }
    return testing::AssertionSuccess();
}

std::ostream& detail::refuse(const char* what, const char* instead) {
    Session::current().noteFault(
        format("{} cannot work in a check, as the student's code runs in another process; {}", what,
               instead));
    throw CaseFailed();
}

void fail(const std::string& message) {
    Session::current().noteFailure(message);
    throw CaseFailed();
}

void expectThrows(const std::string& type, const std::function<void()>& calls) {
    detail::require(detail::throwsNamed(type, calls));
}

void detail::require(const testing::AssertionResult& result) { expect(result, result.message()); }

void expectNoLeak() {
    const std::int64_t kept = lastReply().keptHeap;
    if (kept <= 0) return detail::notePassed();
    Session::current().noteFailure(
        format("leaked {}: memory from new was never deleted", countOf(kept, "byte")), {}, "leak");
    throw CaseFailed();
}

std::string printed() { return lastReply().output; }

void illustrate(std::function<Picture()> draw) {
    Session::current().thisCase().illustration = std::move(draw);
}

void showCallAs(std::string text) { Session::current().thisCase().shownAs = std::move(text); }

OneProgram::OneProgram() { Session::current().beginProgram(); }

OneProgram::~OneProgram() { Session::current().endProgram(); }

}  // namespace assay
