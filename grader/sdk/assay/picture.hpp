#pragma once

#include <string>
#include <vector>

namespace assay {

enum class Ink { Plain, Wall, Right, Wrong };

inline std::vector<std::string> namesOf(Ink /*tag*/) { return {"plain", "wall", "right", "wrong"}; }

struct Cell {
    std::string text;
    Ink ink = Ink::Plain;

    void describe(auto& field) {
        field("text", text);
        field.ifSet("ink", ink);
    }
};

/// A grid that explains a failure. The terminal and the web page each draw it their own way.
struct Picture {
    std::string caption;
    std::vector<std::vector<Cell>> rows;

    void describe(auto& field) {
        field("caption", caption);
        field("rows", rows);
    }
};

}  // namespace assay
