#pragma once

#include <map>
#include <string>

int countVowels(const std::string& text);
bool isPalindrome(const std::string& text);
std::map<std::string, int> countWords(const std::string& text);
