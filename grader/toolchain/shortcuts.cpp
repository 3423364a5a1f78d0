#include "toolchain/shortcuts.hpp"

#include <cstdlib>

#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {

std::set<Shortcut> usualShortcuts() {
    const Strings names = namesOf(Shortcut{});
    std::set<Shortcut> shortcuts;
    for (const std::string& name : names) shortcuts.insert(*enumNamed<Shortcut>(name));
    const char* leftOut = std::getenv("ASSAY_WITHOUT");
    if (leftOut == nullptr || *leftOut == '\0') return shortcuts;
    const auto named = enumNamed<Shortcut>(leftOut);
    if (!named) {
        throw InputError(
            format("ASSAY_WITHOUT={}: no such shortcut; {}", leftOut, suggest(leftOut, names)));
    }
    shortcuts.erase(*named);
    return shortcuts;
}

}  // namespace assay
