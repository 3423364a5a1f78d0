#include "words.hpp"

#include <sstream>

int countVowels(const std::string& text) {
    const std::string vowels = "aeiou";
    int count = 0;
    for (const char letter : text) {
        if (vowels.find(letter) != std::string::npos) ++count;
    }
    return count;
}

bool isPalindrome(const std::string& text) {
    for (std::size_t at = 0; at < text.size() / 2; ++at) {
        if (text[at] != text[text.size() - 1 - at]) return false;
    }
    return true;
}

std::map<std::string, int> countWords(const std::string& text) {
    std::map<std::string, int> counts;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        ++counts[word];
    }
    return counts;
}
