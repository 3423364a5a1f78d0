#pragma once

#include <map>
#include <memory>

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
    bool isSecret = false;  ///< none of its text may reach the student

    /// Whether it is the same for every student.
    bool isFixed() const { return owner == FileOwner::Provided || owner == FileOwner::Harness; }
    bool isOfReference() const { return isSecret && owner != FileOwner::Harness; }
};

/// A test framework, with the driver through which a runner lists and runs its tests.
struct Framework {
    /// What a suite includes in place of the framework's own header.
    static constexpr const char* header = "assay-framework.hpp";

    std::map<std::string, std::string> files;  ///< those under include/ are for suites too
    Strings units;                             ///< the files to compile
    std::string archive;                       ///< the file that holds the rest, prebuilt, if any
    std::string hash;
};

/// What a C or C++ build watches for. One build cannot do both. With none, variables start at zero.
enum class Sanitizer { Address, Thread, None };

/// Everything that is built together. A student's answer, the reference, the template, a sample and
/// a mutant each become one.
struct Project {
    Language language{};
    std::vector<ProjectFile> files;
    Language headerLanguage = language;  ///< differs where tests are of code in another language
    std::shared_ptr<const Framework> framework;
    Strings impliedHeaders;  ///< standard ones that the student's system includes unasked
    Sanitizer sanitizer = Sanitizer::Address;
    /// A runner looks its Java members up, so it has no adapter, and what compiles of it will do.
    bool isCalledByName = false;
    bool runsInShell = false;  ///< it is built as its course does, and has none of Assay's runners
};

/// The paths of the student's files.
inline Strings ownFilesOf(const Project& project) {
    Strings paths;
    for (const ProjectFile& file : project.files) {
        if (file.owner == FileOwner::Student) paths.push_back(file.path);
    }
    return paths;
}

}  // namespace assay
