// The functions of assay/check.hpp.

#include "assay/check.hpp"
#include "checker/session.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

const Reply& lastReply() {
    const Case& thisCase = Session::current().thisCase;
    if (thisCase.calls.empty()) throw std::logic_error("there has been no call yet");
    return thisCase.calls.back().reply;
}

}  // namespace

void detail::callStudent(Call call, const std::function<void(wire::Reader&)>& receive) {
    Session::current().call(std::move(call), receive);
}

void detail::failWithValues(const std::function<std::string()>& actual,
                            const std::function<std::string()>& expected) {
    Case& thisCase = Session::current().thisCase;
    if (!thisCase.failed) {
        thisCase.actual = actual;
        thisCase.expected = expected;
    }
    fail("wrong answer");
}

bool detail::returns(const std::function<void()>& calls) {
    Session& session = Session::current();
    try {
        calls();
        return true;
    } catch (const CaseFailed&) {
        if (session.hasFault() || session.thisCase.ending() == Ending::Returned) throw;
        session.thisCase = {};
        return false;
    }
}

void fail(const std::string& message) {
    Session& session = Session::current();
    if (session.thisCase.calls.empty()) {
        session.noteFault("it failed before calling the student's code: " + message);
    }
    if (!session.thisCase.failed) session.thisCase.message = message;
    session.thisCase.failed = true;
    throw CaseFailed();
}

void expectThrows(const std::string& type, const std::function<void()>& calls) {
    Case& thisCase = Session::current().thisCase;
    try {
        calls();
    } catch (const CaseFailed&) {
        if (thisCase.ending() != Ending::Exception) throw;
        Strings lines = split(lastReply().detail, "\n");
        lines.resize(2);
        thisCase.failed = false;
        expect(lines[0] == type || has(split(lines[1], " "), type),
               format("expected it to throw {}, but it threw {}", type, lines[0]));
        return;
    }
    fail(format("expected it to throw {}, but it returned", type));
}

void expectNoLeak() {
    const std::int64_t kept = lastReply().keptHeap;
    if (kept <= 0) return;
    Session::current().thisCase.kind = "leak";
    fail(format("leaked {}: memory from new was never deleted", countOf(kept, "byte")));
}

std::string printed() { return lastReply().output; }

void illustrate(std::function<Picture()> draw) {
    Session::current().thisCase.illustration = std::move(draw);
}

void showCallAs(std::string text) { Session::current().thisCase.shownAs = std::move(text); }

OneProgram::OneProgram() { Session::current().beginProgram(); }

OneProgram::~OneProgram() { Session::current().endProgram(); }

}  // namespace assay
