#pragma once

#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// In the order in which they are tried.
enum class CompileMode {
    Quick,
    Plain,     ///< gives the same code as Quick
    AsWritten  ///< Plain, with the common headers where the file has them
};

/// Compiles the units of one project, confined in a workspace.
class UnitCompiler {
public:
    UnitCompiler(const Tools& tools, const Problem& problem, const Project& project,
                 const Workspace& workspace);

    /// Writes the project as it is now, without the secrets that this unit has no need of.
    void stageFor(const ProjectFile& unit, CompileMode mode) const;
    /// Removes it again, as running code can read its workspace.
    void unstage() const;
    /// The unit with its language, include path and the rubric's flags.
    Strings sourceArguments(const ProjectFile& unit) const;
    /// `sourceArguments`, and the flags that sanitize and count.
    Strings arguments(const ProjectFile& unit, CompileMode mode) const;
    /// No failure stands until a second mode has failed too.
    Finished compile(const ProjectFile& unit, const std::string& object, CompileMode first);
    /// Only finds the errors, and quickly.
    Finished check(const ProjectFile& unit, CompileMode mode) const;
    /// Likewise, however many there are.
    Finished checkAll(const ProjectFile& unit, CompileMode mode) const;
    /// As it is written, with these options and no sanitizers.
    Finished runPlainly(const ProjectFile& unit, Strings options) const;
    /// The same, after the standard headers that it includes, precompiled with `codeFlags`.
    Finished runWithCommonHeaders(const ProjectFile& unit, Strings options,
                                  const Strings& codeFlags) const;
    /// The mode to try after this failure of the quick one.
    CompileMode modeAfter(const Finished& quick);

    /// Whether a unit that was compiled beside the reference's files had a file copied in.
    bool embedsFiles() const { return embedsFiles_; }

    Build explain(const Finished& failed, const std::string& name) const;

private:
    bool takes(Shortcut shortcut, CompileMode mode) const;
    TemplateFiles::Texts filesFor(const ProjectFile& unit, CompileMode mode) const;
    Finished compileOrRecall(const ProjectFile& unit, const std::string& object);
    Finished makeObject(const ProjectFile& unit, const std::string& object, CompileMode mode);
    Strings assemblerArguments(const ProjectFile& unit, CompileMode mode) const;
    Finished runFor(const ProjectFile& unit, const Strings& command) const;
    Finished run(const ProjectFile& unit, Strings options, CompileMode mode) const;
    Strings preludeArguments(const ProjectFile& unit, CompileMode mode,
                             const Strings& codeFlags) const;

    const Tools& tools_;
    const Problem& problem_;
    const Project& project_;
    const Workspace& workspace_;
    fs::path framework_;
    bool overran_ = false;
    bool embedsFiles_ = false;
};

}  // namespace assay::cpp
