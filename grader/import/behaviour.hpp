#pragma once

#include "import/course_folder.hpp"
#include "source/definitions.hpp"

namespace assay::importing {

/// What the text of some functions, and of all that they use, shows of them.
struct Behaviour {
    bool prints = false;
    bool readsInput = false;
    bool freesMemory = false;
    std::string
        outsideInput;  ///< what it depends on that a check does not give it; empty if nothing
    Strings numbers, texts, decimals;  ///< its literals, as C++
};

class SolutionText {
public:
    explicit SolutionText(const Files& files);

    Behaviour behaviourOf(const Strings& names) const;
    /// Those names, and all that their definitions mention in turn.
    std::set<std::string> reachedFrom(const Strings& names) const {
        return reachableFrom({names.begin(), names.end()}, definitions_);
    }
    /// The variables outside functions that these can change.
    Strings globalsOf(const Strings& names) const;
    /// Whether a `main` reads standard input, so that the task is that program.
    bool isProgram() const { return isProgram_; }

private:
    std::vector<Definition> definitions_;
    bool isProgram_ = false;
};

}  // namespace assay::importing
