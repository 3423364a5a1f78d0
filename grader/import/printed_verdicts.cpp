#include "import/printed_verdicts.hpp"

#include "harness/commands/test_report.hpp"
#include "import/file_roles.hpp"
#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr const char* verdictsScript = "assay_verdicts.py";

std::string printableText(const std::string& path, const std::string& text) {
    if (languageOfFile(path) == nullptr) return text;
    const TokenizedSource source = tokenize(text);
    std::vector<Token> tokens = source.code;
    for (const std::vector<Token>& directive : source.directives) append(tokens, directive);
    std::erase_if(tokens, [](const Token& token) { return !token.text.ends_with('"'); });
    return wordsOf(tokens);
}

// What the test is made of, without the solution, whose messages a student may word otherwise.
Files codeOfTest(const Trial& trial, const Observation& seen) {
    Files code;
    for (const auto& [path, text] : trial.draft().course) {
        if ((isCode(path) || isMakefile(path)) && seen.read.contains(path) &&
            !trial.draft().reference.contains(path))
            code[path] = text;
    }
    return code;
}

bool hasExpectedOutput(const Files& course, const std::string& test) {
    const Pattern name(Pattern::literal(fs::path(test).stem()) +
                       R"([._-](?:out|output|ans|ok|exp|expected|correct)(?:\.\w+)?)");
    return std::ranges::any_of(course, [&](const auto& file) {
        return !isCode(file.first) && name.fullMatch(baseName(file.first));
    });
}

}  // namespace

Strings verdictWordsIn(const Files& code) {
    static const Pattern escape(R"(\\(?:033|x1[bB]|e)\[[\d;]*m|\\[ntr])");
    static const Pattern word(
        R"((?i)\b(?:pass(?:es|ed)?|ok|correct|success(?:ful)?|fail(?:s|ed|ures?)?|wrong|incorrect|mismatch|errors?)\b)");
    Strings words;
    for (const auto& [path, source] : code) {
        std::string text = printableText(path, source);
        for (const Match& match : escape.searchAll(text))
            text.replace(match.position, match[0].size(), match[0].size(), ' ');
        for (const Match& match : word.searchAll(text)) addOnce(words, match[0]);
    }
    return words;
}

std::size_t assertionsIn(const std::string& path, const std::string& text) {
    static const Pattern assertion(
        R"((?i)\b\w*(?:assert|check|expect|require|verify)\w*\b|\b(?:throw|raise|abort|diff|cmp|EXIT_FAILURE)\b|\bexit\W*[1-9a-z$]|\bset -\w*e)");
    static const Pattern status(R"((?s)\bmain\s*\(.*\breturn\s*(?:[^0\s;E]|0\s*[^\s;]))");
    const std::string code = languageOfFile(path) != nullptr ? lexSource(text).code : text;
    Strings lines = linesOf(code);
    std::erase_if(lines, [](const std::string& line) { return trim(line).starts_with('#'); });
    return assertion.searchAll(join(lines, "\n")).size() + (status.search(code) ? 1 : 0);
}

TriedTest tryLine(const Trial& trial, const BuiltSolution& built, const std::string& line,
                  const std::string& results) {
    TriedTest tried{line, results, trial.run(built, line)};
    tried.complaint = tried.seen.complaint();
    if (results.empty()) {
        ++(tried.seen.result.succeeded() ? tried.passed : tried.failed);
    } else if (const auto report = tried.seen.made.find(results); report != tried.seen.made.end()) {
        for (const ReportedTest& test :
             readTestReport(report->second).value_or(std::vector<ReportedTest>())) {
            ++(test.fate == ReportedTest::Fate::Passed   ? tried.passed
               : test.fate == ReportedTest::Fate::Failed ? tried.failed
                                                         : tried.skipped);
        }
    }
    return tried;
}

TriedTest tryProgram(const Trial& trial, const BuiltSolution& built, const std::string& path,
                     const std::string& before, const std::string& launch) {
    TriedTest plain = tryLine(trial, built, before + launch);
    if (!plain.passes()) return plain;
    Strings words = verdictWordsIn(codeOfTest(trial, plain.seen));
    const auto isOfMishap = [](const std::string& word) {
        return lowerCase(word).starts_with("err");
    };
    if (hasExpectedOutput(trial.draft().course, path)) {
        words = {"*"};
    } else if (std::ranges::all_of(words, isOfMishap)) {
        // One assertion beside printed values may only guard against a mishap.
        const std::string& printed = plain.seen.result.output;
        const bool printsValues =
            linesOf(printed).size() > 2 || std::ranges::any_of(printed, isDigit);
        if (assertionsIn(path, trial.draft().course.at(path)) <= (printsValues ? 1 : 0))
            words = {"*"};
        if (words.empty()) return plain;
    }
    // The line may have changed its folder.
    const std::string start = contains(before, "cd ") ? "top=$PWD; " + before : before;
    const std::string top = start == before ? "" : "\"$top\"/";
    const std::string script = format("{}python3 -I {}{}", start, top, verdictsScript);
    Files extra = {{verdictsScript, readFile(installation::shared("assets/import/verdicts.py"))}};
    BuiltSolution ready = built;
    ready.project[verdictsScript] = extra.at(verdictsScript);
    const std::string expected = fs::path(path).replace_extension(".verdicts");
    const TriedTest recorded =
        tryLine(trial, ready,
                format("{} record {} {} >{}{}", script, shellWord(join(words, ",")), launch, top,
                       shellWord(expected)));
    if (!recorded.passes())
        return {.line = plain.line, .seen = plain.seen, .complaint = recorded.complaint};
    ready.project[expected] = extra[expected] = recorded.seen.made.at(expected);
    static const Pattern moved(R"(cd (\S+))");
    const Match folder = moved.search(before);
    TriedTest tried =
        tryLine(trial, ready, format("{} check {}{} {}", script, top, shellWord(expected), launch),
                (folder ? replaceAll(folder[1], "'", "") + "/" : "") + "report.xml");
    json::Value::parse(extra.at(expected)).at("points").get_to(tried.points);
    tried.extra = std::move(extra);
    if (tried.passes()) return tried;
    return {.line = plain.line, .complaint = "it prints something else at each run"};
}

}  // namespace assay::importing
