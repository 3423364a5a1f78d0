#include <gtest/gtest.h>

#include "calls/prompt_comparison.hpp"
#include "score/fault_shares.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"

namespace assay {
namespace {

/// A run as its user saw it, with each line that was typed between < and |.
struct Screen {
    explicit Screen(const std::string& text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text[at] != '<') {
                output += text[at];
                continue;
            }
            const std::size_t end = text.find('|', at);
            input += text.substr(at + 1, end - at - 1) + "\n";
            if (!waits.empty() && waits.back().printed == output.size()) waits.pop_back();
            waits.push_back({output.size(), input.size()});
            at = end;
        }
    }
    Dialogue dialogue() const { return {input, output, waits}; }

    std::string input, output;
    std::vector<InputWait> waits;
};

// The first of the reference's runs is the case in hand.
PromptComparison comparedWith(const Strings& reference, const std::string& student) {
    std::vector<ReferenceRun> runs;
    for (const std::string& text : reference) {
        const Screen screen(text);
        runs.push_back({toHex(screen.output), false, findPrompts(screen.dialogue())});
    }
    std::vector<ReferenceRun*> all;
    all.reserve(runs.size());
    for (ReferenceRun& run : runs) all.push_back(&run);
    dropVaryingPrompts(all);
    return compareBeyondPrompts(Screen(student).dialogue(), fromHex(runs[0].outputHex),
                                runs[0].prompts, {});
}

bool earnsPromptShare(const Strings& reference, const std::string& student) {
    return comparedWith(reference, student).match == PromptMatch::OnlyPrompts;
}

TEST(Prompts, MayBeRewordedMissingOrAdded) {
    for (const char* student :
         {"Width? <3|Height? <4|Area 12\n", "<3|<4|Area 12\n", "Width <3|h = <4|Area 12\n",
          "Enter a side\n<3|Enter a side\n<4|\nArea 12\n", "<3|Second: <4|Area 12\n",
          "Welcome to lab 3!\nFirst: <3|Second: <4|Area 12\n"})
        EXPECT_TRUE(earnsPromptShare({"Side: <3|Other side: <4|Area 12\n"}, student)) << student;
    for (const std::string asking :
         {"Continue? (y/n) ", "How many (max 10)? ", "Payment in dollars: $", "Enter a number:\n> ",
          "Type the number of tickets.\n"})
        EXPECT_TRUE(earnsPromptShare({"n: <3|9\nMore: <4|16\n"},
                                     join({"n: <3|9\n", asking, "<4|16\n"}, "")))
            << asking;
    EXPECT_TRUE(earnsPromptShare({"<3|9\n"}, "Enter a number (1-10): <3|9\n"));
    EXPECT_TRUE(earnsPromptShare({"<3|9\n"}, "<3|9\nPress any key<|"));
    EXPECT_TRUE(earnsPromptShare({"n: <1|odd n: <2|even n: <|"}, "x? <1|odd x? <2|even x? <|"));
    EXPECT_TRUE(earnsPromptShare({"n: <2|Value 1: <7|Value 2: <8|15\n"},
                                 "n: <2|Value 0: <7|Value 1: <8|15\n"));
}

TEST(Prompts, IncludeAClosingPauseWhetherOrNotItsReadIsSeen) {
    const std::string plain = "n: <3|9\n";
    for (const std::string pause :
         {"Press Enter to exit", "\nPress any key to continue . . .\n", "Hit return to quit.",
          "Please press the [ENTER] key", "Done. Press Enter to exit.",
          "Thanks for using it! Goodbye!\nPress any key"}) {
        for (const char* read : {"", "<|"}) {
            EXPECT_TRUE(earnsPromptShare({plain}, join({plain, pause, read}, ""))) << pause;
            EXPECT_TRUE(earnsPromptShare({join({plain, pause, read}, "")}, plain)) << pause;
        }
    }
    EXPECT_TRUE(earnsPromptShare({"n: <3|9\n16\n"}, "n: <3|9\nPress Enter to go on<|16\n"));
    EXPECT_TRUE(earnsPromptShare({plain + "Done.\n"}, plain + "Done. Press Enter to exit."));
}

TEST(Prompts, NeverHideAWrongResult) {
    const std::vector<std::pair<Strings, std::string>> wrong = {
        {{"Side: <3|Area 9\n"}, "Width: <3|Area 6\n"},
        {{"Side: <3|Area 9\n"}, "Side: <3|Square 9\n"},
        {{"n: <1|odd n: <2|even n: <|"}, "n: <1|even n: <2|odd n: <|"},
        {{"n: <1|odd n: <2|even n: <|"}, "n: <1|n: <2|n: <|"},
        {{"n: <7|7 is odd. Next: <0|"}, "n: <7|7 is even. Next: <0|"},
        {{"Guess: <3|Higher? <5|Yes\n", "Guess: <7|Lower? <5|Yes\n"}, "Guess: <3|Lower? <5|Yes\n"},
        {{"Enter sum (balance 0): <50|Enter sum (balance 50): <0|Bye\n"},
         "Enter sum (balance 0): <50|Enter sum (balance 0): <0|Bye\n"},
        {{"<1|Case 1: <3|9\n"}, "<1|Case 0: <3|9\n"},
        {{"<1|<2|2\n"}, "<1|odd:\n<2|2\n"},
        {{"<1|odd\n"}, "even\n<1|odd\n"},
        {{"<1|1 is odd "}, "0 is even <1|1 is odd "},
        {{"n: <2|2 is even\n"}, "0 is even\nn: <2|2 is even\n"},
        {{"1 4 9 16 Pick one: <4|2\n"}, "2 4 6 8 Pick one: <4|2\n"},
        {{"n: <1|n: <2|even n: <|"}, "x? <1|even x? <2|even x? <|"},
        {{"a: <1|b: <2|3\n"}, "a: <1|Too small! Next: <2|3\n"},
        {{"a: <1|b: <2|3\n"}, "a: <1|invalid\n<2|3\n"},
        {{"n: <3|9\n"}, "n: <3|6\nPress Enter to exit"},
        {{"n: <3|9\n"}, "n: <3|9\nodd Press Enter to exit"},
        {{"n: <3|9\n"}, "n: <3|9\nOdd. Press Enter to exit"},
        {{"n: <3|9\nDone.\n"}, "n: <3|9\nPress Enter to exit"},
        {{"n: <3|9\nDone!\nPress Enter to exit"}, "n: <3|9\nPress Enter to exit"},
        {{"<press a key|PRESS A KEY\n"}, "<press a key|press a key\n"},
        {{"<ab|ab:\n<|"}, "<ab|zz:\n<|"}};
    for (const auto& [reference, student] : wrong)
        EXPECT_EQ(comparedWith(reference, student).match, PromptMatch::ResultsDiffer) << student;
}

TEST(Prompts, AreLeftOutOfAReportOnlyIfTheyAreNotTheFault) {
    const PromptComparison both = comparedWith({"Side: <3|Area 9\n"}, "Width: <3|Area 6\n");
    EXPECT_EQ(both.message, R"(expected the prompt "Side:", got "Width:")");
    EXPECT_EQ(both.actualResults, "Area 6\n");
    EXPECT_EQ(comparedWith({"Guess: <3|Higher? <5|Yes\n", "Guess: <7|Lower? <5|Yes\n"},
                           "Guess: <3|Lower? <5|Yes\n")
                  .message,
              "");
}

TEST(Prompts, AreShownAsADialogue) {
    EXPECT_EQ(showDialogue(Screen("Side: <3|Area 9\n").dialogue()),
              "on the screen, with what is typed in ‹ ›:\n│ Side: ‹3›\n│ Area 9");
    EXPECT_EQ(showDialogue(Screen("<3|9\n").dialogue()), "");
}

TEST(FaultShares, MultiplyAndTheLeastCountsWhereAllMustPass) {
    Problem problem;
    problem.program.emplace();
    const CheckOutcome passed{"a", Verdict::Passed}, wrong{"b", Verdict::Failed};
    CheckOutcome prompt = wrong, both = wrong;
    prompt.soleFaults = {FailureKind::Prompt};
    both.soleFaults = {FailureKind::Prompt, FailureKind::UndefinedBehaviour};
    EXPECT_EQ(shareOf(problem, both), Rational(45, 100));
    Criterion criterion{.points = 100};
    EXPECT_EQ(pointsForLesserFaults(problem, criterion, {&passed, &prompt, &both}), 45);
    EXPECT_EQ(pointsForLesserFaults(problem, criterion, {&prompt, &wrong}), 0);
    criterion.proportional = true;
    EXPECT_EQ(pointsForLesserFaults(problem, criterion, {&prompt, &wrong}), 45);
}

}  // namespace
}  // namespace assay
