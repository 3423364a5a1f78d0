#pragma once

/// Where students own a header, a suite is compiled for each of them, and the commonest containers
/// with it. These are compiled once instead, with a student's flags, and with or without shortcuts.

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a keyword
#define ASSAY_CONTAINERS_(prefix)                  \
    prefix template class std::basic_string<char>; \
    prefix template class std::vector<int>;        \
    prefix template class std::vector<double>;     \
    prefix template class std::vector<std::string>
// NOLINTEND(bugprone-macro-parentheses)

// A framework that does without these headers must not have their names forced on it.
#if defined(_GLIBCXX_STRING) && defined(_GLIBCXX_VECTOR) && !defined(_GLIBCXX_DEBUG)
ASSAY_CONTAINERS_(extern);
#endif
