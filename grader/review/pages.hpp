#pragma once

#include "course/pages/template.hpp"
#include "review/anonymity.hpp"
#include "review/reviewed_class.hpp"
#include "web/messages.hpp"

namespace assay {

/// How one tab looks at the class. It is all in the URL, so Back and a second tab just work.
class PageContext {
public:
    PageContext(const ReviewedClass& reviewed, const Fields& query, std::string marker);

    const ReviewedClass& reviewed() const { return reviewed_; }
    const std::string& marker() const { return marker_; }
    bool hidesNames() const { return hidesNames_; }
    /// The one criterion that is being marked; empty for all.
    const std::string& only() const { return only_; }
    /// By key, or where names are hidden in an order that does not give them away.
    const std::vector<const ClassMember*>& order() const { return order_; }

    bool isUnmarked(const ClassMember& member) const;
    std::string nameOf(const ClassMember& member) const;
    NameHider hider() const;
    NameHider hiderFor(const ClassMember& member) const;
    std::string linkTo(const ClassMember& member, const std::string& anchor = "") const;
    /// For people.html.
    View peopleView(std::vector<const ClassMember*> members, const std::string& anchor = "") const;
    /// What every page has: its title, progress and ways onward. `current` may be null.
    View frame(const std::string& page, const std::string& title, const ClassMember* current) const;

private:
    std::string options(bool hidesNames) const;

    const ReviewedClass& reviewed_;
    std::string marker_;
    bool hidesNames_;
    std::string only_;
    std::vector<const ClassMember*> order_;
};

std::string renderStudentsPage(const PageContext& context);
std::string renderGroupsPage(const PageContext& context);
std::string renderLookPage(const PageContext& context);
std::string renderMarkingPage(const PageContext& context, const ClassMember& member);

/// The column beside the code, for panel.html.
View panelView(const PageContext& context, const ClassMember& member, const StudentWork& work);

}  // namespace assay
