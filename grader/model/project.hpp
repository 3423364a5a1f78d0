#pragma once

#include "model/answer.hpp"

namespace assay {

/// In the order in which they are linked: where two define one thing, the first wins.
enum class FileOwner {
    Provided,
    Reference,  ///< stands in for a file of the student's
    Harness,
    Student,
    Template  ///< a header of the student's that was not handed in
};

struct ProjectFile {
    std::string path;  ///< a harness's is relative to the assignment
    std::string text;
    FileOwner owner = FileOwner::Student;
    Use use = Use::Compiled;

    /// Whether it is the same for every student.
    bool isFixed() const { return owner == FileOwner::Provided || owner == FileOwner::Harness; }
};

/// How a rubric asks for an answer.
enum class Form {
    SingleFile,  ///< `file:`, one source against our headers, with no folders
    Tree         ///< `files:`
};

/// Everything that is built together. A student's answer, the reference, the template, a sample and
/// a mutant each become one.
struct Project {
    Language language{};
    Form form = Form::SingleFile;
    std::vector<ProjectFile> files;
};

}  // namespace assay
