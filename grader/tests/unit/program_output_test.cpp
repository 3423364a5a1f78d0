#include "calls/output_comparison.hpp"
#include "calls/output_match.hpp"
#include "calls/output_rounding.hpp"
#include "calls/program_call.hpp"
#include "properties.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

const OutputRules byLines{Compare::Lines}, byTokens{Compare::Tokens}, byBytes{Compare::Exact};

FailureKind kindOf(std::string_view actual, std::string_view expected,
                   const OutputRules& rules = byLines) {
    return compareOutput(actual, expected, rules).value_or(Failure()).kind;
}

std::string messageOf(std::string_view actual, std::string_view expected) {
    return compareOutput(actual, expected, byLines).value().message;
}

Strings wordsOf(const std::string& text) {
    Strings words = split(replaceAll(text, "\n", " "), " ");
    std::erase(words, "");
    return words;
}

Strings trimmedLinesOf(const std::string& text) {
    Strings lines = split(text, "\n");
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

TEST(ProgramOutput, EachComparisonAgreesWithItsDefinition) {
    Strings texts = {""};
    for (std::size_t next = 0; texts[next].size() < 4; ++next) {
        for (const char character : {'a', '1', ' ', '\n'}) texts.push_back(texts[next] + character);
    }
    for (const std::string& one : texts) {
        for (const std::string& other : texts) {
            const auto accepts = [&](const OutputRules& rules) {
                return !findMismatch(one, other, rules);
            };
            ASSERT_EQ(accepts(byBytes), one == other) << one << '|' << other;
            ASSERT_EQ(accepts(byTokens), wordsOf(one) == wordsOf(other)) << one << '|' << other;
            ASSERT_EQ(accepts(byLines), trimmedLinesOf(one) == trimmedLinesOf(other))
                << one << '|' << other;
        }
    }
}

TEST(ProgramOutput, LineEndsCountOnlyInAnExactComparison) {
    EXPECT_EQ(kindOf("a \r\nb", "a\nb\n\n"), FailureKind::None);
    EXPECT_EQ(kindOf("a\r\n", "a\n", byBytes), FailureKind::Layout);
    EXPECT_EQ(kindOf("a", "a\n", byBytes), FailureKind::Layout);
}

TEST(ProgramOutput, LetterCaseCountsUnlessIgnored) {
    EXPECT_EQ(kindOf("Yes", "YES"), FailureKind::WrongAnswer);
    EXPECT_EQ(kindOf("Yes", "YES", {Compare::Lines, LetterCase::Ignored}), FailureKind::None);
}

TEST(ProgramOutput, NumbersMayDifferByTheTolerance) {
    const OutputRules absolute{.absoluteTolerance = 0.01}, relative{.relativeTolerance = 0.01};
    for (const char* near : {"0.51", "0.49", ".5", "5e-1", "+0.500"})
        EXPECT_EQ(kindOf(near, "0.5", absolute), FailureKind::None) << near;
    for (const char* far : {"0.52", "-0.5", "nan", "inf", "0.5x", "0.5 0.5", "0.5e9", "1e999", ""})
        EXPECT_EQ(kindOf(far, "0.5", absolute), FailureKind::WrongAnswer) << far;
    EXPECT_EQ(kindOf("-0.000", "0.000", relative), FailureKind::None);
    EXPECT_EQ(kindOf("1005", "1000", relative), FailureKind::None);
    EXPECT_EQ(kindOf("1005", "1000", absolute), FailureKind::WrongAnswer);
    EXPECT_EQ(kindOf("area=3.141.", "area=3.14.", absolute), FailureKind::None);
    EXPECT_EQ(kindOf("2025-01-05", "2026-01-05", relative), FailureKind::WrongAnswer);
    EXPECT_EQ(kindOf("0.50", "0.5"), FailureKind::WrongAnswer);
}

TEST(ProgramOutput, WhiteSpaceIsNamedAndMadeVisible) {
    const Failure failure = compareOutput("a\nb\nc\nx,y \n", "a\nb\nc\nx, y\n", byLines).value();
    EXPECT_EQ(failure.kind, FailureKind::Layout);
    EXPECT_TRUE(failure.message.starts_with("the output differs only in white space"));
    EXPECT_EQ(failure.difference,
              "            2 │ b↵\n"
              "            3 │ c↵\n"
              "expected    4 │ x,·y↵\n"
              "got         4 │ x,y·↵");
}

TEST(ProgramOutput, WhiteSpaceThatChangesANumberIsAWrongAnswer) {
    EXPECT_EQ(kindOf("12 3", "1 23"), FailureKind::WrongAnswer);
    EXPECT_EQ(kindOf("123", "1 2 3"), FailureKind::WrongAnswer);
    EXPECT_EQ(kindOf("1\n2\n3", "1 2 3"), FailureKind::Layout);
    EXPECT_EQ(kindOf("a  b\nwrong", "a b\nright"), FailureKind::WrongAnswer);
}

TEST(ProgramOutput, AWrongAnswerIsShownWhereMoreThanWhiteSpaceDiffers) {
    EXPECT_EQ(messageOf("a  b\nwrong", "a b\nright"),
              R"(line 2: expected "right", got "wrong"; white space differs too, from line 1)");
}

TEST(ProgramOutput, SaysWhatIsMissingOrExtra) {
    EXPECT_EQ(messageOf("\n", "7\n"), R"(printed nothing; expected "7")");
    EXPECT_EQ(messageOf("7", "7\n8\n"), R"(the output ends too soon; expected "8" on line 2)");
    EXPECT_EQ(messageOf("7\n8\n", "7"), R"(line 2: expected no more output, got "8")");
    EXPECT_EQ(messageOf("7\n9\n", "7\n8\n"), R"(line 2: expected "8", got "9")");
    EXPECT_EQ(messageOf("done\n", "done.\n"), R"(line 1: expected "done.", got "done")");
}

TEST(ProgramOutput, ALineThatGoesOnIsComparedWithItsOwn) {
    EXPECT_EQ(messageOf("Sum: 5.0\nMean: 2.0\n", "Sum: 5\nMean: 2\n"),
              R"(line 1: expected "Sum: 5", got "Sum: 5.0")");
    EXPECT_EQ(messageOf("10\n", "1\n"), R"(line 1: expected "1", got "10")");
    EXPECT_TRUE(contains(messageOf("a\u00a0b", "a b"), "no-break space"));
}

std::string outputFromPieces() {
    static const Strings pieces = {"a",  "b",  "1",  "0",    ".",      " ",      " ",
                                   "\n", "\n", "\t", "\r\n", "\u00a0", "\u200b", "é"};
    return join(*rc::gen::resize(9, rc::gen::container<Strings>(rc::gen::elementOf(pieces))), "");
}

// Whether a row of the report has that line of the output, plainly or with its white space marked.
bool showsLineOf(const std::string& output, std::size_t number, const std::string& shown) {
    const Strings lines = linesOf(replaceAll(output, "\r", "␍"));
    if (shown == "(end of output)") return number > lines.size();
    if (number > lines.size()) return false;
    const auto plain = [](std::string text) {
        for (const auto& [mark, meant] :
             {std::pair("·", " "), {"→", "\t"}, {"↵", ""}, {"\\x0d", "␍"}})
            text = replaceAll(text, mark, meant);
        return text;
    };
    return plain(shown) == spelledOut(lines[number - 1]);
}

RC_GTEST_PROP(ProgramOutput, ShowsWhatWasPrintedAndTheSidesDifferVisibly, ()) {
    static const Pattern row(R"((expected|got|) +(\d+) │ (.*))");
    const std::string start = outputFromPieces(), end = outputFromPieces();
    for (int pair = 0; pair < 40; ++pair) {
        const std::string actual = join({start, outputFromPieces(), end}, "");
        const std::string expected =
            join({start, pair % 2 == 0 ? "" : outputFromPieces(), end}, "");
        const auto failure =
            compareOutput(actual, expected, *rc::gen::element(byLines, byTokens, byBytes));
        if (!failure || contains(failure->difference, "…")) continue;
        RC_LOG() << testing::PrintToString(actual) << testing::PrintToString(expected) << '\n'
                 << failure->difference << '\n';
        std::map<std::string, std::string> sides;
        for (const std::string& line : linesOf(failure->difference)) {
            const Match match = row.fullMatch(line);
            RC_ASSERT(static_cast<bool>(match));
            RC_ASSERT(
                showsLineOf(match[1] == "expected" ? expected : actual, match.number(2), match[3]));
            sides[match[1]] = trim(match[3]);
        }
        RC_ASSERT(sides.at("expected") != sides.at("got"));
    }
}

TEST(ProgramOutput, OnlyALastDigitCanBeRounding) {
    EXPECT_EQ(roundedLike("2.68 -0.00 9.99 4", "2.67 0.00 10.00 5"), "2.68 -0.00 9.99 5");
    EXPECT_EQ(roundedLike("33333.3320", "33333.3333"), "33333.3320");
    for (const char* wrong : {"2.69", "2.670", "2.7", "-2.67", "2.67 2.67"})
        EXPECT_EQ(roundedLike(wrong, "2.67"), "2.67") << wrong;
}

TEST(ProgramOutput, RecognisesAPromptOnlyIfTheRestIsRight) {
    for (const char* output : {"Enter n: 7\n", "Enter a number\n7\n", "a? b? 7", "Please type n 7"})
        EXPECT_TRUE(contains(messageOf(output, "7\n"), "a prompt")) << output;
    for (const char* output : {"Enter n: 8\n", "17\n", "1:7\n"})
        EXPECT_FALSE(contains(messageOf(output, "7\n"), "a prompt")) << output;
}

TEST(ProgramOutput, ALongLineIsShownAroundItsDifference) {
    const std::string same(1'000'000, 'x');
    const Failure failure = compareOutput(same + "A" + same, same + "B" + same, byLines).value();
    EXPECT_TRUE(contains(failure.actual, "xAx") && contains(failure.expected, "xBx"));
    EXPECT_LT(failure.difference.size(), 300U);
}

TEST(ProgramOutput, ALongRunOfStrayBytesIsStillShown) {
    EXPECT_TRUE(contains(messageOf(std::string(99, '\x88'), "n"), R"(got "\x88\x88)"));
}

TEST(ProgramOutput, ControlCharactersAreNotPassedOn) {
    const Failure failure = compareOutput("\x1b[2J\xff", "7", byLines).value();
    EXPECT_EQ((failure.message + failure.difference).find_first_of("\x1b\xff"), std::string::npos);
}

TEST(ProgramCommand, QuotesForAShell) {
    EXPECT_EQ(commandFor({{"-v", "two words"}, "-5% it's\n", {{"in/a.txt", "\t"}}}, "./p"),
              R"(mkdir -p in; printf '\011' > in/a.txt; )"
              R"(printf -- '-5%% it'\''s\n' | ./p -v 'two words')");
    EXPECT_EQ(commandFor({}, "java P"), "java P < /dev/null");
}

}  // namespace
}  // namespace assay
