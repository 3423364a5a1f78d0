#include "source/edit_list.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "util/lists.hpp"

namespace assay::edits {

EditList::EditList(const std::string& source, const Context& known)
    : context(known),
      outline(source),
      stub(known.stub),
      tokens(outline.tokens),
      isOwn_(tokens.size()) {
    std::set<std::string> given;
    for (const Routine& routine : stub.routines)
        given.insert(stub.tokens.wordsOf({routine.head.first, routine.body->span.end}));
    for (const Variable& variable : stub.variables)
        given.insert(stub.tokens.wordsOf(variable.declarator));
    const auto claim = [&](Span span) {
        if (given.contains(tokens.wordsOf(span))) return;
        for (std::size_t at = span.first; at < span.end; ++at) isOwn_[at] = true;
    };
    for (const Routine& routine : outline.routines)
        claim({routine.head.first, routine.body->span.end});
    for (const Variable& variable : outline.variables) {
        if (variable.place == Variable::Place::Global) claim(variable.declarator);
    }
}

std::vector<std::size_t> EditList::ownCode() const {
    std::vector<std::size_t> code;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Routine* routine = isOwn(at) ? outline.routineAt(at) : nullptr;
        if (isOwn(at) && !tokens.isTypeArgument(at) &&
            (routine == nullptr || at > routine->head.end))
            code.push_back(at);
    }
    return code;
}

std::vector<const Statement*> EditList::ownStatements() const {
    std::vector<const Statement*> own;
    for (const Statement& statement : outline.statements) {
        if (isOwn(statement.span.first) && statement.parent != nullptr) own.push_back(&statement);
    }
    return own;
}

Region EditList::region(Region::Kind kind, Span span) const {
    return {kind, tokens.beginOf(span.first), tokens.endOf(span.end - 1), span.size()};
}

Region EditList::bodyAt(std::size_t token) const {
    const Routine* routine = outline.routineAt(token);
    if (routine == nullptr || routine->body->children.empty() ||
        tokens.find(routine->head, {"constexpr"}) < routine->head.end)
        return {};
    Span span{routine->body->span.first + 1, routine->body->span.end - 1};
    // A constructor's call of another has to stay first.
    if (isOneOf(tokens[span.first], {"this", "super"}) && tokens[span.first + 1] == "(")
        span.first = routine->body->children[0]->span.end;
    if (token < span.first || token >= span.end) return {};
    return region(routine->givesValue ? Region::Kind::BodyWithValue : Region::Kind::Statements,
                  span);
}

Region EditList::regionOf(Span span) const {
    using Kind = Statement::Kind;
    const Statement* statement = outline.statementAt(span);
    if (statement == nullptr || bodyAt(span.first).kind == Region::Kind::None) return {};
    // A constant condition can make a loop endless for the compiler, and must stay constant.
    const Span condition = statement->condition;
    if (condition.holds(span) && tokens.wordsOf(condition) != "true")
        return region(Region::Kind::Condition, condition);
    for (const Variable& variable : outline.variables) {
        if (variable.initial.holds(span) && variable.isNumber && !variable.isConstant &&
            !context.dialect.checksFlow && tokens[variable.initial.first] != "{" &&
            tokens[variable.type.first] != "static")
            return region(Region::Kind::Value, variable.initial);
    }
    const bool isWhole = statement->span.first == span.first;
    const bool spansSeveral = statement->kind == Kind::Block && !isWhole;
    if (spansSeveral) {
        const auto inner = std::ranges::find_if(statement->children, [&](const Statement* child) {
            return child->span.end > span.first;
        });
        if (inner == statement->children.end()) return {};
        statement = *inner;
    }
    const bool needsRest =
        spansSeveral || statement->kind == Kind::Declaration || statement->kind == Kind::Label;
    const Statement* block = statement->parent;
    if (block == nullptr) return {};
    if (block->kind == Kind::Switch) return region(Region::Kind::Statements, block->span);
    if (!needsRest || !statement->isInBlock())
        return region(Region::Kind::Statements, statement->span);
    if (block->parent != nullptr && block->parent->kind == Kind::Switch)
        return region(Region::Kind::Statements, block->parent->span);
    return region(Region::Kind::Statements, {statement->span.first, block->span.end - 1});
}

Edit& EditList::replace(Span span, std::string text, std::string slip, int rarity) {
    constexpr std::size_t longestRepeated = 24;
    const Region around = regionOf(span);
    std::string kin = span.size() <= longestRepeated
                          ? join({slip, tokens.wordsOf(span), text}, "\n")
                          : std::string();
    all.push_back({tokens.beginOf(span.first), tokens.endOf(span.end - 1), std::move(text),
                   std::move(slip), rarity, around, around, bodyAt(span.first)});
    all.back().kin = std::move(kin);
    return all.back();
}

Edit& EditList::replace(std::size_t token, std::string text, std::string slip, int rarity) {
    return replace({token, token + 1}, std::move(text), std::move(slip), rarity);
}

Edit& EditList::prepend(Span span, const std::string& text, std::string slip, int rarity) {
    Edit& edit = replace(span, text, std::move(slip), rarity);
    edit.end = edit.begin;
    return edit;
}

Edit& EditList::append(Span span, const std::string& text, std::string slip, int rarity) {
    Edit& edit = replace(span, text, std::move(slip), rarity);
    edit.begin = edit.end;
    return edit;
}

Edit& EditList::exchange(Span one, Span later, std::string slip, int rarity) {
    const std::size_t gap = tokens.endOf(one.end - 1);
    return replace({one.first, later.end},
                   tokens.textOf(later) +
                       tokens.source().substr(gap, tokens.beginOf(later.first) - gap) +
                       tokens.textOf(one),
                   std::move(slip), rarity);
}

Edit& EditList::replaceTogether(std::vector<Change> changes, const std::string& slip, int rarity) {
    std::ranges::sort(changes, {}, [](const Change& change) { return change.span.first; });
    const Span whole{changes[0].span.first, changes.back().span.end};
    Edit& edit = replace(whole, changes[0].text, slip, rarity);
    edit.kin.clear();
    edit.end = tokens.endOf(changes[0].span.end - 1);
    const Edit first = edit;
    for (std::size_t at = 1; at < changes.size(); ++at) {
        Edit& part = edit.repeats.emplace_back(first);
        part.begin = tokens.beginOf(changes[at].span.first);
        part.end = tokens.endOf(changes[at].span.end - 1);
        part.replacement = changes[at].text;
    }
    return edit;
}

Edit* EditList::replaceEach(Span span, const std::function<std::string(std::size_t)>& change,
                            std::size_t fewest, std::string slip, int rarity) {
    std::string text;
    Span changed;
    std::size_t count = 0;
    for (std::size_t at = span.first; at < span.end; ++at) {
        const std::string other = change(at);
        if (other.empty()) continue;
        if (count++ == 0) {
            changed.first = at;
        } else {
            const std::size_t gap = tokens.endOf(changed.end - 1);
            text.append(tokens.source(), gap, tokens.beginOf(at) - gap);
        }
        text += other;
        changed.end = at + 1;
    }
    return count < fewest ? nullptr : &replace(changed, std::move(text), std::move(slip), rarity);
}

}  // namespace assay::edits
