#pragma once

#include "rubric/yaml_tree.hpp"
#include "util/files.hpp"
#include "util/rational.hpp"

namespace assay {

/// One of a Kattis package's YAML files, which may be absent.
class KattisSettings {
public:
    /// A key that is not among the `known`, with spaces between them, is refused, as it might
    /// change a mark.
    KattisSettings(fs::path path, const std::string& known);

    /// `keys` may lead through maps, as "limits.memory" does.
    const YamlNode* find(const std::string& keys) const;
    /// A list, or words on one line.
    Strings words(const std::string& keys) const;
    std::optional<Rational> amount(const std::string& keys) const;
    [[noreturn]] void refuse(const std::string& reason) const;

private:
    fs::path path_;
    YamlNode::Pointer root_;
};

}  // namespace assay
