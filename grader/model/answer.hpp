#pragma once

#include "model/doubt.hpp"
#include "model/language.hpp"

namespace assay {

/// What a build does with a file.
enum class Use {
    Compiled,
    Included,
    IfNeeded,  ///< compiled only if it defines something that the others lack
    Data,      ///< text that is not code
    Binary     ///< not text; its `text` stands in for it, with its hash
};

struct SourceFile {
    std::string name;  ///< its path in the project
    std::string path;  ///< where it was in the submission
    std::string text;  ///< UTF-8 with LF line ends
    Use use = Use::Compiled;
    std::size_t attempt = 0;  ///< which of the student's attempts it came with, from 1

    void describe(auto& field) {
        field("name", name);
        field("path", path);
        field("attempt", attempt);
        field("text", text);
        bool isBinary = use == Use::Binary;
        field.ifSet("binary", isBinary);
        if (isBinary && use != Use::Binary) use = Use::Binary;
    }
};

/// What a student handed in for one problem.
struct Answer {
    Language language{};
    std::vector<SourceFile> files;  ///< the listed ones first; none if nothing was handed in
    Strings notes;                  ///< what was assumed
    Doubts flags;                   ///< what a person should look at
    std::vector<Answer> rivals;     ///< the answer, had other files of the same names been taken
};

}  // namespace assay
