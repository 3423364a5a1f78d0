#include "tests/fuzz/targets.hpp"

#include <algorithm>

#include "calls/judge_run.hpp"
#include "calls/output_comparison.hpp"
#include "checker/difference.hpp"
#include "checker/growth_fit.hpp"
#include "course/lms/layouts.hpp"
#include "course/lms/local_time.hpp"
#include "course/marks/marks_file.hpp"
#include "import/stubs.hpp"
#include "intake/file_names.hpp"
#include "source/declarations.hpp"
#include "source/description.hpp"
#include "source/edit.hpp"
#include "source/lexer.hpp"
#include "source/main_setup.hpp"
#include "source/reference_assertions.hpp"
#include "source/stated_bound.hpp"
#include "source/variants.hpp"
#include "suite/suite_text.hpp"
#include "tests/unit/temporary_folder.hpp"
#include "toolchain/cpp/elf.hpp"
#include "toolchain/depfile.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

void reply(std::string_view bytes) {
    const auto parsed = parseReply(bytes);
    if (!parsed) return;
    const std::string message = failureOfEnding(*parsed, {}).message;
    require(isValidUtf8(message) && message.find_first_of("\n\r\x1b") == std::string::npos,
            "a message is one safe line");
    describeEvents(*parsed, {});
    const double exponent =
        fitGrowth({{8, {}}, {16, parsed->cost}, {32, {}}, {64, parsed->cost}}).exponent;
    require(exponent >= 0 && exponent <= 20, "any counts give an exponent");
}

void fileName(std::string_view bytes) {
    const std::string path = cleanPath(bytes);
    require(isValidUtf8(path) && !path.starts_with('/') && !has(split(path, "/"), ".."),
            "a clean path stays inside");
    const std::string safe = safeFileName(bytes);
    require(isValidUtf8(safe) && !contains(safe, "/") && safe.find_first_of(".-") != 0 &&
                safe.size() < 200,
            "a safe name is plain");
    fitOf(baseName(path), "sum.cpp");
    parseLocalTime(bytes);
    const auto noRoster = [](const std::string&, const std::string&) { return Recognition::None; };
    for (const auto& [lms, sort] : lmsLayouts()) {
        Strings unassigned;
        const bool assigned =
            lms != Lms::Gradescope && !sort({{path, ""}}, noRoster, unassigned).empty();
        require(!assigned || unassigned.empty(), "a file is assigned or listed, not both");
    }
}

void statedBound(std::string_view bytes) {
    require(lexSource(bytes).code.size() == bytes.size(), "lexing keeps positions");
    includesOf(bytes);
    require(isValidUtf8(descriptionIn(bytes)), "a description is text");
    for (const StatedBound& bound : readStatedBounds(bytes))
        require(bound.degree >= 0 && bound.degree <= exponentialDegree, "a degree is in range");
}

void checkSource(std::string_view bytes) {
    for (const Diagnostic& found : findAssertionsOnReference(definitionsIn(bytes, "checks.cpp")))
        require(found.location.line > 0, "an assertion has a line");
}

void shownValues(std::string_view bytes) {
    const std::size_t middle = bytes.size() / 2;
    const Difference difference =
        differenceOf(std::string(bytes.substr(0, middle)), std::string(bytes.substr(middle)), 1e-9);
    require(difference.actual.size() + difference.place.size() < 4000, "a difference is short");
}

void objectFile(std::string_view bytes) { readElf(bytes); }

void answerOutline(std::string_view bytes) {
    const std::string source(bytes);
    for (const Declaration& found : declarationsIn(source))
        require(found.start <= found.headEnd && found.end <= source.size(),
                "a head is in its file");
    findSetupInMain({Language::Cpp, {{"a.cpp", "a.cpp", source}}}, Resets::Counted);
    importing::stubOf(source, rowOf(Language::Cpp), importing::PrivateParts::Dropped);
    edits::isStub(source, "");
}

void answerEdits(std::string_view bytes) {
    using namespace edits;
    const std::string source(bytes);
    const Dialect& dialect = rowOf(bytes.size() % 2 == 0 ? Language::Cpp : Language::Java).dialect;
    const Context context{dialect, "", true, {{"It is even", "it is  even."}}};
    Variants variants(source, dialect, 0, 0, 100);
    for (const auto& found : {editsOf(source, context), editsForError(source, 2, context)}) {
        for (const Edit& edit : found) {
            require(edit.begin <= edit.end && edit.end <= source.size(), "an edit is in its file");
            if (edit.region.kind == Region::Kind::None) continue;
            require(edit.region.begin <= edit.begin && edit.end <= edit.region.end,
                    "an edit is in its region");
            variants.add(edit);
        }
    }
    variants.text();
}

void suiteText(std::string_view bytes) {
    std::vector<ProjectFile> suite = {{"suite.cpp", std::string(bytes), FileOwner::Harness}};
    frameworkSettingsIn(suite);
    statementAt(suite[0].text, 3);
    eraseTests(suite, {{"Shown", {"suite.cpp", 3}}}, {{"Hidden", {"suite.cpp", 4}}});
    require(std::ranges::count(suite[0].text, '\n') == std::ranges::count(bytes, '\n'),
            "every line keeps its number");
    useOurFramework(suite[0]);
}

void programOutput(std::string_view bytes) {
    const std::string_view actual = bytes.substr(0, bytes.find('|'));
    const std::string_view expected = bytes.substr(std::min(actual.size() + 1, bytes.size()));
    bool stricterPassed = false;
    for (const OutputRules& rules :
         {OutputRules{Compare::Exact}, OutputRules{Compare::Lines}, OutputRules{Compare::Tokens},
          OutputRules{Compare::Tokens, LetterCase::Ignored, 1e-3, 1e-3}}) {
        require(!compareOutput(actual, actual, rules), "an output is as good as itself");
        const auto failure = compareOutput(actual, expected, rules);
        require(!failure || !stricterPassed, "a looser rule passes what a stricter one does");
        require(!failure || isValidUtf8(failure->message), "a message is text");
        stricterPassed = !failure;
    }
}

void compilerOutput(std::string_view bytes) {
    const Project project{.files = {{"a.cpp", "int f();\n"},
                                    {"checks.cpp", "", FileOwner::Harness, Use::Compiled, true}}};
    const std::string output(bytes);
    require(parseDiagnostics(output, project).size() <= errorsShown, "few errors are shown");
    parseWarnings(output, project);
    parseDepfile(output);
}

void marksFile(std::string_view bytes) {
    static const TemporaryFolder folder;
    const fs::path path = folder.path() / "marks.yaml";
    writeFile(path, bytes);
    MarksFile marks;
    try {
        marks = readMarksFile(path);
    } catch (const InputError&) {
        return;
    }
    if (marks.changes.empty()) return;
    writeFile(path, toYaml(marks));
    require(readMarksFile(path).changes == marks.changes, "what is written reads back the same");
}

}  // namespace

const std::map<std::string, void (*)(std::string_view)>& fuzzTargets() {
    static const std::map<std::string, void (*)(std::string_view)> targets = {
        {"reply", reply},
        {"file_name", fileName},
        {"stated_bound", statedBound},
        {"check_source", checkSource},
        {"shown_values", shownValues},
        {"object_file", objectFile},
        {"answer_outline", answerOutline},
        {"answer_edits", answerEdits},
        {"suite_text", suiteText},
        {"program_output", programOutput},
        {"compiler_output", compilerOutput},
        {"marks_file", marksFile}};
    return targets;
}

}  // namespace assay
