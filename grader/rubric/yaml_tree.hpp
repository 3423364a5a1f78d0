#pragma once

#include <memory>

#include "util/files.hpp"
#include "util/text.hpp"

namespace assay {

struct Position {
    int line = 0;  ///< from 1; 0 for the file as a whole
    int column = 0;
};

/// A YAML value as it was typed: scalars stay text, and repeated keys are kept.
struct YamlNode {
    enum class Kind { Null, Scalar, List, Map };
    using Pointer = std::shared_ptr<const YamlNode>;

    Kind kind = Kind::Null;
    Position position;
    std::string text;
    std::vector<Pointer> children;  ///< for a map: key, value, key, value, ...
    std::size_t expandedSize = 1;   ///< counting what aliases stand for
};

struct YamlSyntaxError {
    Position position;
    std::string message;
};

/// The documents of a YAML text. Throws YamlSyntaxError, also past `valueLimit` values.
std::vector<YamlNode::Pointer> parseYaml(const std::string& text, std::size_t valueLimit);

/// The value under a key of a map, or null.
const YamlNode* childOf(const YamlNode& map, std::string_view key);

}  // namespace assay
