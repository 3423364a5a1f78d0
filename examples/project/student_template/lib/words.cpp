#include "words.hpp"

#include <fstream>
#include <stdexcept>

std::vector<std::string> readWords(const std::string& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot open " + path);
    std::vector<std::string> words;
    for (std::string word; file >> word;) words.push_back(word);
    return words;
}
