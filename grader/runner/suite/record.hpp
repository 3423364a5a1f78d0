#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "assay/codec.hpp"

/// What the engine and a suite's driver say to each other, as the arguments and values of the calls
/// `list` and `run`.
namespace assay::suite {

struct Test {
    std::string name;
    std::string file;
    int line = 0;
    std::vector<std::string> tags;
    bool isOptional = false;
    std::string givenName;  ///< as the author wrote it, while `name` is unique in its build
    int rankOnLine = 0;     ///< among the tests that have this name, file and line
    int countOnLine = 1;
};

/// How the statement of a death test ended, in an earlier run that went no further.
struct Death {
    int waitStatus = 0;
    std::string errors;
};

struct Order {
    std::string test;
    std::vector<Death> deaths;
    bool hasOwnMain = false;
    std::uint64_t stopAtAllocation = 0;  ///< from 1; the stack there shows who leaked it
};

enum class Progress { NotFound, Started, Dying, Skipped, Finished };

/// Only a Finished record with no failures is a pass.
struct Record {
    Progress progress = Progress::NotFound;
    int failures = 0;
    std::string file;  ///< this and the next two are of the first failure
    int line = 0;
    std::string details;
    std::uint64_t leakedBytes = 0;
    std::uint64_t leakedAllocation = 0;
};

template <class T>
std::string encoded(const T& value) {
    wire::Writer writer;
    wire::encode(writer, value);
    return writer.bytes;
}

/// Throws wire::Malformed.
template <class T>
T decoded(std::string_view bytes) {
    wire::Reader reader(bytes);
    T value{};
    wire::decode(reader, value);
    reader.expectEnd();
    return value;
}

}  // namespace assay::suite
