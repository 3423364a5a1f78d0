#include "checker/entries.hpp"

#include "assay/operations.hpp"
#include "checker/spelling.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"

namespace assay {

std::set<std::string>& entries() {
    static std::set<std::string> all;
    return all;
}

std::string detail::addEntry(const std::string& owner, const std::string& result,
                             const Strings& parameters, const std::string& code) {
    Strings declared, passed;
    for (const std::string& type : parameters) {
        const std::string name = format("value{}", declared.size());
        declared.push_back(format("{} {}", type, name));
        passed.push_back(type.ends_with("&&") ? format("std::move({})", name) : name);
    }
    const std::string function = format("({}) {{ {}{}; }}", join(declared, ", "),
                                        result == "void" ? "" : "return ", fillIn(code, passed));
    std::string name = "assayUse" + sha256(result + function).substr(0, 12);
    entries().insert(format("{0}\t{1} {2}{3} ASSAY_BIND({2});", owner, result, name, function));
    return name;
}

}  // namespace assay
