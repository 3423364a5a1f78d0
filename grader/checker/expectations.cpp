// The functions of assay/check.hpp, assay/assertions.hpp and assay/working_folder.hpp.

#include "assay/check.hpp"
#include "checker/session.hpp"
#include "util/files.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

const Reply& lastReply() {
    const Case& thisCase = Session::current().thisCase();
    if (thisCase.calls.empty()) throw std::logic_error("there has been no call yet");
    return thisCase.calls.back().reply;
}

}  // namespace

std::string insideWorkingFolder(const std::string& path) {
    const fs::path normal = fs::path(path).lexically_normal();
    if (normal.is_absolute() || !normal.has_filename() || *normal.begin() == ".." || normal == ".")
        throw std::invalid_argument(format("'{}' is not a file in the working folder", path));
    return normal;
}

void detail::callStudent(Call call, const std::function<void(wire::Reader&)>& receive) {
    Session::current().call(std::move(call), receive);
}

void detail::notePassed() {
    if (Session::exists() && !Session::current().thisCase().failed())
        ++Session::current().thisCase().assertionsSinceCall;
}

void detail::failWithValues(const std::function<std::string()>& actual,
                            const std::function<std::string()>& expected, double tolerance,
                            Actual kind, std::size_t argument) {
    Session::current().noteFailure(
        "wrong answer",
        Comparison{actual, expected, tolerance, kind == Actual::Temporary, false, argument});
    throw CaseFailed();
}

bool detail::returns(const std::function<void()>& calls) {
    return Session::current().attempt(calls);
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
    detail::Thrown thrown;
    try {
        calls();
    } catch (const CaseFailed&) {
        thrown.note();
    }
    if (!thrown.isNamed(type)) fail(thrown.message());
    detail::notePassed();
}

void expectNoLeak() {
    const std::int64_t kept = Session::current().keptHeap();
    if (kept <= 0) return detail::notePassed();
    Session::current().noteLeak(
        format("leaked {}: memory from new or malloc was never freed", countOf(kept, "byte")));
    throw CaseFailed();
}

std::string printed() { return lastReply().output; }

std::optional<std::string> working_folder::read(const std::string& path) {
    return Session::current().contentOf(insideWorkingFolder(path));
}

void working_folder::write(const std::string& path, std::string_view content) {
    Session::current().putFile({insideWorkingFolder(path), std::string(content)});
}

void illustrate(std::function<Picture()> draw) {
    Session::current().thisCase().illustration = std::move(draw);
}

void showCallAs(std::string text) { Session::current().thisCase().shownAs = std::move(text); }

OneProgram::OneProgram() { Session::current().beginProgram(); }

OneProgram::~OneProgram() { Session::current().endProgram(); }

}  // namespace assay
