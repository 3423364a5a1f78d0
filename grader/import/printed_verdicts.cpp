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

TriedTest tryLaunch(const Trial& trial, BuiltSolution built, const TestLaunch& launch) {
    built.project = overlaid(built.project, launch.extra);
    TriedTest tried = tryLine(
        trial, built, (launch.extra.empty() ? launch.before : launch.start()) + launch.command);
    tried.extra = launch.extra;
    return tried;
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

TriedTest judgedRun(const std::string& line, const std::string& results, Observation seen) {
    TriedTest tried{line, results, std::move(seen)};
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

TriedTest tryLine(const Trial& trial, const BuiltSolution& built, const std::string& line,
                  const std::string& results) {
    return judgedRun(line, results, trial.run(built, line));
}

TriedTest tryProgram(const Trial& trial, const BuiltSolution& built, const std::string& path,
                     TestLaunch launch) {
    TriedTest plain = tryLaunch(trial, built, launch);
    if (!plain.passes()) return plain;
    Strings words = verdictWordsIn(codeOfTest(trial, plain.seen));
    const std::string printed = plain.seen.result.output;
    const std::size_t assertions = assertionsIn(path, trial.draft().course.at(path));
    const auto isOfMishap = [](const std::string& word) {
        return lowerCase(word).starts_with("err");
    };
    if (hasExpectedOutput(trial.draft().course, path)) {
        words = {"*"};
    } else if (std::ranges::all_of(words, isOfMishap)) {
        // One assertion beside printed values may only guard against a mishap.
        const bool printsValues =
            linesOf(printed).size() > 2 || std::ranges::any_of(printed, isDigit);
        if (assertions <= (printsValues ? 1 : 0)) words = {"*"};
    }
    // An exit skips the assertions that are left. A test that only prints would miss a line.
    const auto isPrinted = [&](const std::string& word) {
        return word == "*" ? !trim(printed).empty() : contains(printed, word);
    };
    if (const auto guarded = guardedAgainstExit(launch);
        guarded && (assertions > 0 || std::ranges::none_of(words, isPrinted))) {
        if (TriedTest tried = tryLaunch(trial, built, *guarded); tried.passes()) {
            plain = std::move(tried);
            launch = *guarded;
        }
    }
    if (words.empty()) return plain;
    const std::string top = launch.top();
    const std::string script = format("{}python3 -I {}{}", launch.start(), top, verdictsScript);
    Files extra = launch.extra;
    extra[verdictsScript] = readFile(installation::shared("assets/import/verdicts.py"));
    BuiltSolution ready = built;
    ready.project = overlaid(ready.project, extra);
    const std::string expected = fs::path(path).replace_extension(".verdicts");
    const TriedTest recorded =
        tryLine(trial, ready,
                format("{} record {} {} >{}{}", script, shellWord(join(words, ",")), launch.command,
                       top, shellWord(expected)));
    if (!recorded.passes())
        return {.line = plain.line, .seen = plain.seen, .complaint = recorded.complaint};
    ready.project[expected] = extra[expected] = recorded.seen.made.at(expected);
    static const Pattern moved(R"(cd (\S+))");
    const Match folder = moved.search(launch.before);
    TriedTest tried = tryLine(
        trial, ready, format("{} check {}{} {}", script, top, shellWord(expected), launch.command),
        (folder ? replaceAll(folder[1], "'", "") + "/" : "") + "report.xml");
    json::Value::parse(extra.at(expected)).at("points").get_to(tried.points);
    tried.extra = std::move(extra);
    if (tried.passes()) return tried;
    return {.line = plain.line, .complaint = "it prints something else at each run"};
}

}  // namespace assay::importing
