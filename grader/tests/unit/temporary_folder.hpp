#pragma once

#include <cstdlib>

#include "util/error.hpp"
#include "util/files.hpp"

namespace assay {

class TemporaryFolder {
public:
    TemporaryFolder() {
        std::string name = fs::temp_directory_path() / "assay-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) throwSystemError("make " + name);
        path_ = name;
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace assay
