#pragma once

#include "import/course_folder.hpp"

namespace assay::importing {

/// A course's tests, with their helpers and its copy of the framework.
struct FoundSuite {
    Files files;
    Strings sources;  ///< those to compile; empty if there is no suite that Assay can run
    Files others;     ///< tests in some other framework or in none, and their helpers
    Files headers;    ///< all the course's own, as one may make a test's `main`
};

/// Whether a test defines `main`, or has one of the headers among `files` do so, as by
/// `TEST_MAIN()`.
bool isTestProgram(const std::string& text, const Files& files);

/// Takes everything that is a test out of `files`.
FoundSuite takeSuite(Files& files);

}  // namespace assay::importing
