#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include <tickwork/runtime/entity.hpp>

namespace tw::detail {

/// The stack of ids that will be given out next. Their order is part of the state, so millions stay after a mass
/// despawn. Everything below the top therefore lies in immutable pages, which copies of the stack share.
class FreeIds {
 public:
  struct Page {
    static constexpr std::size_t size = 1024;

    ~Page();

    std::shared_ptr<const Page> below;
    std::size_t depth;  ///< How many pages lie below.
    std::array<Entity, size> ids;
  };

  FreeIds() = default;
  explicit FreeIds(std::vector<Entity> ids) : top_(std::move(ids)) {}

  bool empty() const { return top_.empty() && !pages_; }
  std::size_t size() const { return page_count() * Page::size + top_.size(); }

  void push(Entity id) { top_.push_back(id); }
  Entity pop() {
    if (top_.empty()) open_page();
    const Entity id = top_.back();
    top_.pop_back();
    return id;
  }

  /// Moves all that it can from the top to pages, after which a copy is cheap.
  void seal();

  const std::shared_ptr<const Page>& top_page() const { return pages_; }
  std::size_t page_count() const { return pages_ ? pages_->depth + 1 : 0; }
  std::span<const Entity> top() const { return top_; }

  /// The whole stack, from the bottom up.
  std::vector<std::span<const Entity>> pieces() const;

  /// The memory that it does not share with `other`.
  std::size_t bytes_apart_from(const FreeIds& other) const;

 private:
  void open_page();

  std::shared_ptr<const Page> pages_;
  std::vector<Entity> top_;
};

}  // namespace tw::detail
