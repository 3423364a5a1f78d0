// What a session finds out about a whole program's prompts, by running it again as typed.

#include <set>

#include "calls/program_call.hpp"
#include "calls/prompt_text.hpp"
#include "checker/session.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t mostRunsRecorded = 12;
// With fewer outputs to compare, a result before a read may look like a prompt.
constexpr std::size_t fewestToTellResults = 3;

// A check's expected output comes from no run, so the reference's prompts are found by their words.
std::vector<Prompt> promptsWordedAs(const std::vector<ReferenceRun>& runs,
                                    std::string_view output) {
    std::set<std::string> inputs;
    for (const ReferenceRun& run : runs) inputs.insert(run.inputHex);
    static const Pattern number(R"(\d+)");
    Strings wordings;
    for (const ReferenceRun& run : runs) {
        const std::string printed = fromHex(run.outputHex);
        for (const Prompt& prompt : run.prompts) {
            const std::string text(prompt_text::textOf(prompt, printed));
            if (prompt_text::hasLetter(text) && (prompt.read == 0 || prompt_text::isRequest(text) ||
                                                 inputs.size() >= fewestToTellResults))
                addOnce(wordings, text);
        }
    }
    if (wordings.empty()) return findRequests(output);
    std::ranges::stable_sort(wordings, std::greater(), &std::string::size);
    for (std::string& wording : wordings) {
        std::string pattern;
        std::size_t from = 0;
        for (const Match& match : number.searchAll(wording)) {
            pattern += Pattern::literal(wording.substr(from, match.position - from));
            pattern += R"(\d+)";
            from = match.position + match[0].size();
        }
        wording = pattern.append(Pattern::literal(wording.substr(from)));
    }
    std::vector<Prompt> prompts;
    for (const Match& match : Pattern(join(wordings, "|")).searchAll(output))
        prompts.push_back({match.position, match.position + match[0].size()});
    return prompts;
}

}  // namespace

// Nothing if the run printed something else, or another run could disturb the check's files.
std::optional<Session::TypedRun> Session::typeLastRun(std::string_view printed) {
    if (job_.screening || thisCase().calls.empty() || isInProgram() || runner_.hasChangedFiles())
        return std::nullopt;
    const MadeCall& made = thisCase().calls.back();
    const auto output = made.call.function == protocol::programFunction
                            ? decodeRunOutput(made.reply.value)
                            : std::nullopt;
    if (!output || output->out != printed) return std::nullopt;
    TypedRun run{decodeRun(made.call.arguments), output->out};
    const History& history = caller_.history();
    if (history.empty() || !std::holds_alternative<Request>(history.back())) return std::nullopt;
    Request request = std::get<Request>(history.back());
    request.arguments =
        encodeRun(run.input, protocol::programOutputLimit, protocol::Feeding::AsTyped);
    guarded([&] {
        Reply reply = runner_.call(request);
        if (reply.ending == Ending::Returned && reply.value == made.reply.value)
            run.waits = std::move(reply.waits);
    });
    return run;
}

void Session::recordPrompts(std::string_view printed) {
    std::vector<ReferenceRun>& runs = check_.outcome.generatedRuns;
    if (check_.reference != nullptr || check_.runsTyped++ >= mostRunsRecorded) return;
    const auto run = typeLastRun(printed);
    if (!run) return;
    std::vector<Prompt> prompts = findPrompts(run->dialogue());
    if (prompts.empty()) return;
    runs.push_back({toHex(run->output), false, std::move(prompts), toHex(run->input.input)});
}

PromptComparison Session::compareBeyondPrompts(std::string_view actual, std::string_view expected,
                                               const OutputRules& rules) {
    if (check_.referenceRuns == nullptr) return {};
    const auto run = typeLastRun(actual);
    if (!run) return {};
    std::vector<ReferenceRun> runs = *check_.referenceRuns;
    std::vector<ReferenceRun*> each;
    each.reserve(runs.size());
    for (ReferenceRun& one : runs) each.push_back(&one);
    dropVaryingPrompts(each);
    return assay::compareBeyondPrompts(run->dialogue(), expected, promptsWordedAs(runs, expected),
                                       rules);
}

}  // namespace assay
