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

void requireSameRun(std::string_view actual, std::string_view expected, Tolerance tolerance) {
    const program_run::Output got = decodeRunOutput(actual).value();
    const program_run::Output wanted = decodeRunOutput(expected).value();
    const bool isGiven = tolerance.amount != usualTolerance.amount;
    expectLines(got.out, wanted.out, isGiven ? std::optional(tolerance.amount) : std::nullopt);
    // Programs that never return 0 are common, so only a failure of the reference's is required.
    if (wanted.status != 0 && got.status == 0)
        fail("expected it to exit with a failure, but it gave 0");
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
                  showRun, showRunOutput, 0, requireSameRun},
                 [&](wire::Reader& reader) { wire::decode(reader, output); });
    session.recordPrompts(output.out);
    return output;
}

void program_run::expectSame(std::string_view actual, std::string_view expected, Unit unit,
                             std::optional<double> tolerance) {
    Session& session = Session::current();
    const OutputRules rules{unit == Unit::Lines ? Compare::Lines : Compare::Tokens,
                            LetterCase::Counts, tolerance, tolerance};
    auto mismatch = compareOutput(actual, expected, rules);
    if (mismatch && mismatch->kind != FailureKind::Layout && !session.thisCase().failed()) {
        const PromptComparison compared = session.compareBeyondPrompts(actual, expected, rules);
        if (compared.match != PromptMatch::ResultsDiffer) {
            const bool isJudged = session.options().prompts == LesserFault::Judged;
            if (!isJudged && compared.match == PromptMatch::OnlyPrompts)
                return detail::notePassed();
            mismatch->kind = isJudged ? FailureKind::Prompt : FailureKind::Layout;
            mismatch->message = describePromptFault(compared);
        }
    }
    if (!mismatch || (mismatch->kind == FailureKind::Layout &&
                      session.options().spacing == LesserFault::Overlooked))
        return detail::notePassed();
    if (!session.thisCase().failed()) {
        session.noteFailure(mismatch->message);
        session.thisCase().kind = mismatch->kind;
        session.thisCase().outputMismatch = std::move(*mismatch);
    }
    throw CaseFailed();
}

}  // namespace assay
