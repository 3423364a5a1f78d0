#pragma once

#include "course/roster.hpp"

namespace assay {

/// Which share of a class a run grades.
struct Shard {
    unsigned number = 1;
    unsigned count = 1;

    /// Depends on the key alone, so a student keeps their share when others join the class.
    bool holds(const std::string& studentKey) const;
    bool operator==(const Shard&) const = default;
};

/// OUT/run.json: with the results, all that the class's outputs are made from.
struct Manifest {
    static constexpr int currentFormat = 1;

    int format = currentFormat;
    std::string title;
    Shard shard;
    std::string inputsHash;  ///< equal for the shares of one run
    Lms download = Lms::None;
    Lms gradebook = Lms::None;  ///< whose ids the students' `lms_id` are
    Strings students;
    Strings stale;  ///< those whose result is kept from an earlier run
    Strings unassigned;
    std::optional<Worksheet> worksheet;
    std::string canvasColumn;

    void describe(auto& field) {
        field("format", format);
        field("title", title);
        field("shard", shard.number);
        field("shards", shard.count);
        field("inputs", inputsHash);
        field("download", download);
        field("gradebook", gradebook);
        field("students", students);
        field.ifSet("stale", stale);
        field("unassigned", unassigned);
        field("worksheet", worksheet);
        field.ifSet("canvas_column", canvasColumn);
    }
};

/// Empty if the folder has none. One from a newer Assay is an InputError.
std::optional<Manifest> readManifest(const fs::path& folder);
void writeManifest(const fs::path& folder, const Manifest& manifest);

}  // namespace assay
