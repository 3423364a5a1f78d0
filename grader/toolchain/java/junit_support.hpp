#pragma once

#include "model/project.hpp"
#include "toolchain/java/support.hpp"

namespace assay {

/// A suite's libraries with the driver that runs its tests, built once and cached.
class JunitSupport {
public:
    static constexpr const char* archive = "support/junit/classes.jsa";

    JunitSupport(const Machine& machine, const Jdk& jdk, const JavaSupport& support);

    const std::string& driverHash() const { return driverHash_; }
    /// The jars' paths in a workspace, each after `prefix`, with colons between.
    static std::string classPath(const Framework& jars, const std::string& prefix = "");
    /// What javac gets, also for a project with no suite.
    static std::string classPathOf(const Project& project) {
        return project.framework ? classPath(*project.framework) : "support/nothing";
    }
    /// The folder of the cache that has them at those paths.
    fs::path folderOf(const Framework& jars) const;
    void copyIn(const Framework& jars, const Workspace& workspace) const;

    /// The files that hold tests, a line each: the suite's, or where there is none, the student's.
    static std::string sourcesOf(const Project& project);

private:
    Recipe recipeFor(const Framework& jars) const;

    const Machine& machine_;
    const Jdk& jdk_;
    const JavaSupport& support_;
    fs::path sources_;
    std::string driverHash_;
};

}  // namespace assay
