#pragma once

#include "calls/reply.hpp"

/// Tells a program's prompts from its results. Whatever might be a result is taken for one.
namespace assay {

/// A run whose input was fed as it would be typed.
struct Dialogue {
    std::string_view input, output;
    std::vector<InputWait> waits;
    bool hasOtherInput = false;  ///< arguments or files, from which it may print results at once
};

/// What the program printed to ask for input. `known` are the wordings of another program's.
std::vector<Prompt> findPrompts(const Dialogue& dialogue, const Strings& known = {});

/// A last line such as "Press Enter to exit". It is known by its words, as its read may be unseen:
/// a line end left in the program's buffer satisfies it.
std::optional<Prompt> findClosingPrompt(const Dialogue& dialogue);

/// What depends on the input is a result. Takes that out of the prompts of one program's runs.
void dropVaryingPrompts(const std::vector<ReferenceRun*>& runs);

/// For an expected output whose run nobody saw: only plain requests, such as "Enter n:".
std::vector<Prompt> findRequests(std::string_view output);

/// The run as its user would have seen it, a row for each line, with what is typed in ‹ ›. Empty if
/// the program prints nothing before it has read all, or the dialogue is long.
std::string showDialogue(const Dialogue& dialogue);

}  // namespace assay
