#pragma once

#include "util/files.hpp"
#include "util/text.hpp"

namespace assay {

/// The installed JDK, and the command lines that Assay runs it with.
class Jdk {
public:
    /// `release` is the version of Java that answers are held to. A JDK that is missing, or too old
    /// for it, is a GraderError that names the package to install.
    explicit Jdk(int release);

    /// The oldest version with long-term support that can serve this release.
    static int versionFor(int release);

    const std::string& version() const { return version_; }
    const std::string& identity() const { return identity_; }
    std::string tool(const std::string& name) const { return bin_ / name; }

    Strings java(const Strings& arguments) const;
    /// `machine` holds options for the JVM that the compiler runs in.
    Strings javac(Strings machine, const Strings& arguments) const;
    /// The same JDK, held to the release that Assay's own Java is written for.
    Jdk forRunner() const;
    /// What `javac` passes to the compiler itself.
    Strings compilerArguments(const Strings& arguments) const;
    /// What makes javac report every error.
    static Strings allErrors() { return {"-Xmaxerrs", "5000", "-XDshould-stop.ifError=FLOW"}; }

private:
    fs::path bin_;
    std::string version_;
    int release_;
    std::string identity_;
};

}  // namespace assay
