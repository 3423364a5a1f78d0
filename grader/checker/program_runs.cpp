// The functions of assay/program.hpp.

#include "assay/check.hpp"
#include "calls/output_comparison.hpp"
#include "calls/program_call.hpp"
#include "checker/session.hpp"

namespace assay {
namespace {

std::vector<detail::ShownArgument> showRun(std::string_view arguments) {
    return {{commandFor(decodeRun(arguments), Session::current().job().launch), ""}};
}

Strings showRunOutput(std::string_view value) {
    const program_run::Output output = decodeRunOutput(value).value();
    Strings shown = {show(output.out), show(output.status)};
    if (!output.err.empty()) shown.push_back(show(output.err));
    return shown;
}

}  // namespace

program_run::Output program_run::Program::operator()(const Input& input) const {
    Session& session = Session::current();
    if (session.job().launch.empty()) {
        session.noteFault("it runs a program; add 'program: true' to its problem in the rubric");
        throw CaseFailed();
    }
    std::vector<InputFile> files;
    files.reserve(input.files.size());
    for (const auto& [path, content] : input.files)
        files.push_back({insideWorkingFolder(path), content});
    session.prepareRun(files);
    Output output;
    session.call({protocol::programFunction, "{}", encodeRun(input, protocol::programOutputLimit),
                  showRun, showRunOutput},
                 [&](wire::Reader& reader) { wire::decode(reader, output); });
    return output;
}

void program_run::expectSame(std::string_view actual, std::string_view expected, Unit unit,
                             std::optional<double> tolerance) {
    Session& session = Session::current();
    auto mismatch = compareOutput(actual, expected,
                                  {unit == Unit::Lines ? Compare::Lines : Compare::Tokens,
                                   LetterCase::Counts, tolerance, tolerance});
    if (!mismatch ||
        (mismatch->kind == FailureKind::Layout && session.layout() == Session::Layout::Overlooked))
        return detail::notePassed();
    if (!session.thisCase().failed()) {
        session.noteFailure(mismatch->message);
        session.thisCase().kind = mismatch->kind;
        session.thisCase().outputMismatch = std::move(*mismatch);
    }
    throw CaseFailed();
}

}  // namespace assay
