#pragma once

#include "util/text.hpp"

namespace assay {

enum class Language { Cpp, Java };

inline Strings namesOf(Language /*tag*/) { return {"cpp", "java"}; }

struct SourceFile {
    std::string name;         ///< the plain name under which it is compiled
    std::string path;         ///< where it was in the submission
    std::string text;         ///< UTF-8 with LF line ends
    bool compiled = true;     ///< false for one that is only included
    std::size_t attempt = 0;  ///< which of the student's attempts it came with, from 1

    void describe(auto& field) {
        field("name", name);
        field("path", path);
        field("attempt", attempt);
        field("text", text);
    }
};

/// What a student handed in for one problem.
struct Answer {
    Language language = Language::Cpp;
    std::vector<SourceFile> files;  ///< the problem's own file first; none if it is missing
    Strings notes;                  ///< what was assumed
    Strings flags;                  ///< what a person should look at
};

}  // namespace assay
