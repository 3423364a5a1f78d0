#pragma once

#include "source/definitions.hpp"

namespace assay {

/// Takes definitions and comments out of a source file. Conditions of the preprocessor stay.
class TextEraser {
public:
    explicit TextEraser(std::string text);

    void erase(std::size_t begin, std::size_t end);
    /// With the comments before it, and any beside it.
    void eraseWithComments(const Definition& definition);
    void eraseComments();
    /// Spares the comment that ends on the line before the definition.
    void keepCommentBefore(const Definition& definition);

    /// The text with spaces for what was erased, so that every position is kept.
    std::string blanked() const;
    /// Without the lines that have become empty.
    std::string closedUp() const;

private:
    std::size_t endOfCodeBefore(std::size_t position) const;

    std::string text_;
    std::vector<bool> isCode_, isCondition_, isErased_;
};

}  // namespace assay
