#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <tickwork/runtime.hpp>

#include "support/errors.hpp"

namespace tw::test {
namespace {

/// Does one thing to a list and to a vector.
void change_both(List<std::string>& list, std::vector<std::string>& model, unsigned roll) {
  const std::string value = "too long to be kept in the string " + std::to_string(roll % 7);
  const std::size_t place = roll / 16 % (model.size() + 1);
  const auto at = model.begin() + static_cast<std::ptrdiff_t>(place);
  const auto should_erase = [&value](const std::string& each) { return each == value; };
  // clang-format off
  switch (place == model.size() ? roll % 4 : roll % 12) {
    case 0: list.insert(place, value), model.insert(at, value); break;
    case 1: list.resize(place + 1, value), model.resize(place + 1, value); break;
    case 4: list.push_back(list[place]), model.push_back(model[place]); break;
    case 5: list.pop_back(), model.pop_back(); break;
    case 6: case 7: list.pop_front(), model.erase(model.begin()); break;
    case 8: list.erase(place), model.erase(at); break;
    case 9: list.edit(place) = model[place] = value; break;
    case 10: RC_ASSERT(list.erase_if(should_erase) == std::erase_if(model, should_erase)); break;
    default: list.push_back(value), model.push_back(value);
  }
  // clang-format on
}

TEST(List, BehavesAsAVectorDoesWhateverSharesIt) {
  EXPECT_TRUE(rc::check([](const std::vector<unsigned>& rolls) {
    std::array<List<std::string>, 3> lists;
    std::array<std::vector<std::string>, 3> models;
    for (const unsigned roll : rolls) {
      const std::size_t one = roll / 256 % 3;
      if (roll % 5 == 0) lists[one] = lists[0], models[one] = models[0];
      change_both(lists[one], models[one], roll);
      for (std::size_t i = 0; i < lists.size(); ++i) RC_ASSERT(std::ranges::equal(lists[i], models[i]));
    }
  }));
}

TEST(List, StaysSharedWhileItIsReadOrUsedUp) {
  const List<int> whole{1, 2, 3, 4};
  List<int> rest = whole;
  rest.pop_front();
  rest.pop_back();
  rest.erase_if([](int value) { return value == 9; });
  EXPECT_EQ(rest.data(), whole.data() + 1);
  rest.push_back(7);
  EXPECT_EQ(rest, (List<int>{2, 3, 7}));
  EXPECT_EQ(whole, (List<int>{1, 2, 3, 4}));
}

TEST(List, AQueueKeepsToItsRoom) {
  List<int> queue{0, 0, 0};
  const auto turn = [&queue](int times) {
    for (int i = 0; i < times; ++i) queue.push_back(i), queue.pop_front();
  };
  turn(20);
  const detail::Contents settled = detail::Container<List<int>>::read(queue);
  turn(1000);
  EXPECT_EQ(detail::Container<List<int>>::read(queue).heap, settled.heap);
  EXPECT_EQ(queue, (List<int>{997, 998, 999}));
}

TEST(List, TakesOneOfItsOwnElements) {
  struct Node {
    List<Node> children;
  };
  Node node{{Node{{Node{}, Node{}, Node{{Node{}}}}}}};
  node = node.children[0];
  EXPECT_EQ(node.children.size(), 3);
  node.children = std::move(node.children.edit(2).children);
  EXPECT_EQ(node.children.size(), 1);

  struct Json {
    std::variant<int, List<Json>> value;
  };
  List<Json> list{Json{1}, Json{List<Json>{Json{2}, Json{3}}}};
  list = std::get<1>(list[1].value);
  EXPECT_EQ(std::get<0>(list[1].value), 3);
}

TEST(List, RefusesWhatItDoesNotHave) {
  List<int> list;
  EXPECT_THAT([&] { list.pop_back(); }, fails_with("ask `empty` first"));
  EXPECT_THAT([&] { list.front(); }, fails_with("ask `empty` first"));
  list.push_back(1);
  EXPECT_THAT([&] { list.edit(1); }, fails_with("index 1", "list of 1"));
  EXPECT_THAT([&] { list.resize(max_list_size + 1); }, fails_with("at most 2147483648"));
  EXPECT_EQ(list, List<int>{1});
}

TEST(String, IsText) {
  String text = "grö";
  const String earlier = text;
  text += text;
  text += text.view().substr(0, 1);
  text += '\0';
  EXPECT_EQ(text, std::string("grögrög\0", 10));
  EXPECT_TRUE(earlier == "grö" && "grö" == earlier && earlier < text && String().empty());
}

TEST(List, TravelsInMessagesAndNotices) {
  struct Line {
    String text;
  };
  struct alignas(64) Wide {
    int value;
  };
  InputQueue input;
  const Line long_line{std::string(InputQueue::max_bytes, 'x')};
  EXPECT_TRUE(input.post('c') && input.post(Wide{4}) && input.post(long_line));
  EXPECT_FALSE(input.post(Line{}));
  MessageList taken;
  input.take(Duration::max(), taken);
  taken.erase_front(1);
  EXPECT_EQ(taken[0].as<Wide>().value_or(Wide{}).value, 4);

  NoticeQueue notices;
  for (int i = 0; i < 2; ++i) notices.push(1, taken[1]);
  taken.clear();
  std::vector<String> heard;
  notices.drain(1, [&](Message notice) { heard.push_back(notice.as<Line>().value_or(Line{}).text); });
  EXPECT_TRUE(heard == std::vector{long_line.text});
  EXPECT_EQ(notices.dropped(), 1);
  notices.push(2, Message::of(long_line));  // The queue frees what is never drained.
  EXPECT_EQ(notices.dropped(), 1);
}

}  // namespace
}  // namespace tw::test
