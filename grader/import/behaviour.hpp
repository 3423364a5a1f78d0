#pragma once

#include "import/course_folder.hpp"
#include "source/definitions.hpp"

namespace assay::importing {

/// What the text of some functions, and of all that they use, shows of them.
struct Behaviour {
    bool prints = false;
    bool freesMemory = false;
    std::string
        outsideInput;  ///< what it depends on that a check does not give it; empty if nothing
    Strings numbers, texts, decimals;  ///< its literals, as C++
};

class SolutionText {
public:
    explicit SolutionText(const Files& files);

    Behaviour behaviourOf(const Strings& names) const;

private:
    std::vector<Definition> definitions_;
};

}  // namespace assay::importing
