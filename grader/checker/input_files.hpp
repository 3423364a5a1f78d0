#pragma once

#include <map>
#include <memory>

#include "calls/runner.hpp"

namespace assay {

/// The path in its normal form. Throws unless it is that of a file in the working folder.
std::string insideWorkingFolder(const std::string& path);

/// The files that a check has put in the working folder. They are as much a call's input as its
/// arguments are. Copying this is cheap.
class InputFiles {
public:
    void add(const InputFile& file);

    std::vector<InputFile> all() const;
    /// Of their paths and contents; empty if there are no files.
    std::string hash() const;
    std::size_t bytes() const;
    /// The statements that write the first few, cut short.
    Strings shown() const;

private:
    struct Known {
        std::string content;
        std::string hash;
        std::string shown;
    };
    std::map<std::string, std::shared_ptr<const Known>> byPath_;
};

}  // namespace assay
