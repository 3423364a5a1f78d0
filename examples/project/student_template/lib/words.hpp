#pragma once

#include <string>
#include <vector>

/// The words of a text file. It throws std::runtime_error if the file cannot be opened.
std::vector<std::string> readWords(const std::string& path);
