#include "words.hpp"

#include <algorithm>
#include <sstream>

int countVowels(const std::string& text) {
    return std::count_if(text.begin(), text.end(), [](char letter) {
        return letter == 'a' || letter == 'e' || letter == 'i' || letter == 'o';
    });
}

bool isPalindrome(const std::string& text) {
    return std::equal(text.begin(), text.end(), text.rbegin());
}

std::map<std::string, int> countWords(const std::string& text) {
    std::map<std::string, int> counts;
    std::istringstream in(text);
    std::string word;
    while (in >> word) counts[word] += 1;
    return counts;
}
