#pragma once

#include "util/files.hpp"
#include "util/text.hpp"

namespace assay {

/// The installed JDK, and the command lines that Assay runs it with.
class Jdk {
public:
    /// A missing or old JDK is a GraderError that names the package to install.
    Jdk();

    const std::string& version() const { return version_; }
    const std::string& identity() const { return identity_; }
    std::string tool(const std::string& name) const { return bin_ / name; }

    Strings java(const Strings& arguments) const;
    /// `machine` holds options for the JVM that the compiler runs in.
    Strings javac(Strings machine, const Strings& arguments) const;
    /// What `javac` passes to the compiler itself.
    Strings compilerArguments(const Strings& arguments) const;

private:
    fs::path bin_;
    std::string version_;
    std::string release_;
    std::string identity_;
};

}  // namespace assay
