#pragma once

#include "calls/reply.hpp"

/// What finding prompts and comparing them both need to know of their text.
namespace assay::prompt_text {

constexpr std::size_t longestPrompt = 160;
constexpr std::size_t mostWordings = 64;
constexpr const char* blanks = " \t\r\n";

bool hasLetter(std::string_view text);
/// Whether it starts as "Enter n" does.
bool isRequest(std::string_view text);
bool endsAsPrompt(std::string_view text);
/// Whether its form shows it to be a prompt. Other words before a read, such as "even ", may be a
/// result.
bool isMarkedAsPrompt(std::string_view text);
/// Without its digits, as prompts may be numbered.
std::string wordingOf(std::string_view text);

std::string_view textOf(const Prompt& prompt, std::string_view output);
Strings textsOf(const std::vector<Prompt>& prompts, std::string_view output);
void skipBlanks(Prompt& prompt, std::string_view output);

}  // namespace assay::prompt_text
