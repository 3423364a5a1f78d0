#pragma once

#include <unordered_map>

#include "course/student.hpp"

namespace assay {

/// Finds whom a name in the overrides or in a marks file means.
class Directory {
public:
    explicit Directory(const std::vector<Student>& students);

    struct Found {
        std::vector<std::size_t> students;
        bool isTeam = false;
    };

    Found find(const std::string& name) const;

private:
    using Aliases = std::unordered_map<std::string, std::vector<std::size_t>>;

    static void add(Aliases& aliases, const std::string& alias, std::size_t index);

    std::unordered_map<std::string, std::size_t> keys_;
    Aliases people_, teams_, former_;
};

}  // namespace assay
